#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace pqcsim {

/// Seeded draws that are the same on every machine: the standard fixes mt19937_64's output but
/// not its distributions, so none is used. Not for real keys.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  /// Uniform in 0 .. bound-1.
  std::uint64_t below(std::uint64_t bound);
  std::vector<std::int64_t> list_below(std::size_t count, std::uint64_t bound);
  /// `count` different values below `bound`, ascending.
  std::vector<std::int64_t> distinct_below(std::size_t count, std::uint64_t bound);
  std::vector<std::uint8_t> bytes(std::size_t count);

 private:
  std::mt19937_64 engine_;
};

}  // namespace pqcsim

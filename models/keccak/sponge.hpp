#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "models/keccak/round.hpp"

// SHAKE and SHA-3 in software, for the mathematics of any design.
namespace pqcsim::keccak {

/// A function of FIPS 202.
struct Variant {
  int rate_bytes;
  std::uint8_t suffix;  ///< the domain bits and the first bit of the padding
  int digest_bytes;     ///< 0 if the output may have any length
};

inline constexpr Variant kShake128{168, 0x1f, 0};
inline constexpr Variant kShake256{136, 0x1f, 0};
inline constexpr Variant kSha3_224{144, 0x06, 28};
inline constexpr Variant kSha3_256{136, 0x06, 32};
inline constexpr Variant kSha3_384{104, 0x06, 48};
inline constexpr Variant kSha3_512{72, 0x06, 64};

void permute(State& state);

/// Absorb any number of times, then squeeze any number of times. A copy carries on independently.
class Sponge {
 public:
  explicit Sponge(const Variant& variant) : variant_(variant) {}

  Sponge& absorb(const std::uint8_t* bytes, std::size_t count);
  Sponge& absorb(const std::vector<std::uint8_t>& bytes) {
    return absorb(bytes.data(), bytes.size());
  }
  Sponge& absorb_byte(std::uint8_t byte) { return absorb(&byte, 1); }
  /// The lowest `count` bytes of `value`, little-endian.
  Sponge& absorb_integer(std::uint64_t value, int count);

  void squeeze(std::uint8_t* bytes, std::size_t count);
  std::vector<std::uint8_t> squeeze(std::size_t count);
  /// The next `count` bytes, at most 8, as a little-endian integer.
  std::uint64_t squeeze_integer(int count);

  /// Squeezes `count` bytes from each of four sponges of one variant, side by side in vector
  /// registers. None may have been squeezed before; each can be squeezed further afterwards.
  static void squeeze_four(std::array<Sponge, 4>& sponges,
                           const std::array<std::uint8_t*, 4>& bytes, std::size_t count);

  /// How often the state has been permuted, which is what a hardware unit's time follows.
  std::uint64_t permutations() const { return permutations_; }

 private:
  std::uint8_t* state_bytes() { return reinterpret_cast<std::uint8_t*>(state_.data()); }
  void pad();
  void next_block();

  Variant variant_;
  State state_{};
  std::size_t offset_ = 0;
  std::uint64_t permutations_ = 0;
  bool squeezing_ = false;
};

}  // namespace pqcsim::keccak

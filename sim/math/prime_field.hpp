#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace pqcsim {

bool is_prime(std::int64_t value);
/// Throws an InputError that names the primes on either side of `value`.
void require_prime(const char* field, std::int64_t value);

/// Arithmetic on rows of residues modulo a prime below 2^16.
class PrimeField {
 public:
  using Element = std::uint16_t;
  /// Rows are stored in whole blocks of this many elements, so no loop has a scalar tail.
  static constexpr std::size_t kBlock = 16;

  explicit PrimeField(std::uint32_t q) : q_(q) {}

  static std::size_t padded(std::size_t count) { return (count + kBlock - 1) / kBlock * kBlock; }
  /// Every element's inverse, with 0 for 0.
  std::vector<Element> inverses() const;

  /// out = factor * row
  void scale(Element* out, const Element* row, Element factor, std::size_t count) const;
  /// out = row - other
  void subtract(Element* out, const Element* row, const Element* other, std::size_t count) const;
  /// row -= factor * other
  void subtract_multiple(Element* row, const Element* other, Element factor,
                         std::size_t count) const;

 private:
  std::uint32_t q_;
};

}  // namespace pqcsim

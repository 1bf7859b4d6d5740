#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/math/bits.hpp"

namespace pqcsim {

/// Whether a polynomial over GF(2) has no factor. Bit k is the coefficient of x^k.
bool is_irreducible(unsigned polynomial);
/// Throws an InputError that names `field` unless the polynomial defines GF(2^bits).
void require_irreducible(const char* field, unsigned polynomial, int bits);

/// GF(2^t) for t up to 8, an element to a byte. Rows are multiplied by vector table look-ups.
class BinaryField {
 public:
  using Element = std::uint8_t;
  /// Row operations work on whole vectors, so rows must be `padded`.
  static constexpr int kVector = 32;
  static constexpr int padded(int count) { return ceil_div(count, kVector) * kVector; }

  /// The field of an irreducible polynomial. Its tables are built once.
  static const BinaryField& of(unsigned polynomial);
  explicit BinaryField(unsigned polynomial);

  int size() const { return 1 << bits_; }
  Element multiply(Element a, Element b) const {
    return products_[a].low[b & 15] ^ products_[a].high[b >> 4];
  }
  /// Zero for zero.
  Element inverse(Element a) const { return inverses_[a]; }

  /// out += factor * row.
  void add_multiple(Element* out, const Element* row, Element factor, std::size_t count) const {
    add_combination(out, row, &factor, 1, count);
  }
  /// out += factors * matrix, for a matrix of `rows` rows of `count` elements.
  void add_combination(Element* out, const Element* matrix, const Element* factors,
                       std::size_t rows, std::size_t count) const;
  /// out[i] = a[i] * b[i].
  void multiply_each(Element* out, const Element* a, const Element* b, std::size_t count) const;

  /// One factor's products with every low and every high nibble.
  struct Products {
    std::array<Element, 16> low, high;
  };

 private:
  unsigned polynomial_;
  int bits_;
  std::vector<Products> products_;
  std::vector<Element> inverses_;
};

/// A matrix over a BinaryField, zero at first, with padded rows.
class FieldMatrix {
 public:
  using Element = BinaryField::Element;

  FieldMatrix(int rows, int columns)
      : rows_(rows),
        columns_(columns),
        stride_(BinaryField::padded(columns)),
        elements_(rows * stride_) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  std::size_t stride() const { return stride_; }
  Element* operator[](int row) { return elements_.data() + row * stride_; }
  const Element* operator[](int row) const { return elements_.data() + row * stride_; }

 private:
  int rows_;
  int columns_;
  std::size_t stride_;
  std::vector<Element> elements_;
};

}  // namespace pqcsim

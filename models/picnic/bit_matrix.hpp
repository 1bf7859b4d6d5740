#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/design/operands.hpp"
#include "sim/math/bits.hpp"

// Vectors and matrices over GF(2).
namespace pqcsim::picnic {

inline constexpr int kWidestBlock = 2560;

/// Room for Picnic's blocks, its keys with their constant bit, and its transcripts.
using Bits = std::array<Limb, 18>;
/// Room for the widest block with a round key beside it, for LowMC alone. Slower to copy.
using WideBits = std::array<Limb, 2 * kWidestBlock / kLimbBits>;

inline bool bit(const Limb* limbs, int index) { return get_bits(limbs, index, 1) != 0; }

template <std::size_t kLimbs>
std::array<Limb, kLimbs> operator^(std::array<Limb, kLimbs> a, const std::array<Limb, kLimbs>& b) {
  for (std::size_t limb = 0; limb < a.size(); ++limb) a[limb] ^= b[limb];
  return a;
}

/// LowMC numbers the bits of a byte from the top.
inline Limb mirror_bytes(Limb limb) {
  limb = (limb & 0x0f0f0f0f0f0f0f0f) << 4 | ((limb >> 4) & 0x0f0f0f0f0f0f0f0f);
  limb = (limb & 0x3333333333333333) << 2 | ((limb >> 2) & 0x3333333333333333);
  return (limb & 0x5555555555555555) << 1 | ((limb >> 1) & 0x5555555555555555);
}
Bits to_bits(const std::uint8_t* bytes, std::size_t count);
inline Bits to_bits(const Bytes& bytes) { return to_bits(bytes.data(), bytes.size()); }
Bytes to_bytes(const Bits& bits, std::size_t count);
/// Every byte of `bits`, without allocating.
using AllBytes = std::array<std::uint8_t, sizeof(Bits)>;
AllBytes all_bytes(const Bits& bits);

class BitMatrix {
 public:
  BitMatrix() = default;
  BitMatrix(int rows, int columns)
      : rows_(rows), columns_(columns), limbs_(limbs_for(columns)), data_(rows * limbs_) {}
  static BitMatrix identity(int size);

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  Limb* operator[](int row) { return data_.data() + row * limbs_; }
  const Limb* operator[](int row) const { return data_.data() + row * limbs_; }

  /// Adds to `sum` the rows whose bits are set in `selector`, which has none past the last row.
  void add_rows(const Limb* selector, Limb* sum) const;
  bool dot(int row, const Limb* vector) const;

  BitMatrix operator*(const BitMatrix& other) const;
  BitMatrix operator^(BitMatrix other) const;
  BitMatrix transposed() const;
  BitMatrix row_range(int first, int count) const;
  BitMatrix with_columns(const std::vector<int>& indices) const;
  /// Adds `block` with its corner at the given place, which must hold zeros.
  void place(int row, int column, const BitMatrix& block);

  /// The rows that are independent of those after them, ascending. Their number is the rank.
  std::vector<int> independent_rows() const;
  /// The matrix must be invertible.
  BitMatrix inverse() const;

 private:
  void add_row(int target, int source);

  int rows_ = 0;
  int columns_ = 0;
  int limbs_ = 0;
  std::vector<Limb> data_;
};

/// A matrix kept both ways: a whole product is quickest by columns, a part of one by rows.
struct LinearMap {
  LinearMap() = default;
  explicit LinearMap(BitMatrix matrix)
      : by_row(std::move(matrix)), by_column(by_row.transposed()) {}

  template <class Vector>
  void add_product(const Vector& vector, Vector& sum) const {
    by_column.add_rows(vector.data(), sum.data());
  }

  BitMatrix by_row;
  BitMatrix by_column;
};

}  // namespace pqcsim::picnic

#include "models/picnic/bit_matrix.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace pqcsim::picnic {
namespace {

Bits mirror_each_byte(Bits bits) {
  for (Limb& limb : bits) limb = mirror_bytes(limb);
  return bits;
}

/// Sums `kLimbs` limbs of the selected rows in registers.
template <int kLimbs>
void add_strip(const Limb* strip, int rows, int stride, const Limb* selector, Limb* sum) {
  Limb total[kLimbs] = {};
  for (int first = 0; first < rows; first += kLimbBits) {
    for (Limb left = *selector++; left != 0; left &= left - 1) {
      const Limb* const row = strip + (first + __builtin_ctzll(left)) * stride;
      for (int limb = 0; limb < kLimbs; ++limb) total[limb] ^= row[limb];
    }
  }
  for (int limb = 0; limb < kLimbs; ++limb) sum[limb] ^= total[limb];
}

using Tile = std::array<Limb, kLimbBits>;

/// Exchanges the off-diagonal quarters, then those of each quarter, and so on.
void transpose(Tile& tile) {
  Limb low = low_mask(kLimbBits / 2);
  for (int half = kLimbBits / 2; half > 0; half /= 2, low ^= low << half) {
    for (int row = 0; row < kLimbBits; row = (row + half + 1) & ~half) {
      const Limb exchanged = ((tile[row] >> half) ^ tile[row + half]) & low;
      tile[row] ^= exchanged << half;
      tile[row + half] ^= exchanged;
    }
  }
}

}  // namespace

Bits to_bits(const std::uint8_t* bytes, std::size_t count) {
  Bits bits{};
  std::memcpy(bits.data(), bytes, count);
  return mirror_each_byte(bits);
}

AllBytes all_bytes(const Bits& bits) {
  AllBytes bytes;
  std::memcpy(bytes.data(), mirror_each_byte(bits).data(), bytes.size());
  return bytes;
}

Bytes to_bytes(const Bits& bits, std::size_t count) {
  const AllBytes bytes = all_bytes(bits);
  return {bytes.begin(), bytes.begin() + count};
}

BitMatrix BitMatrix::identity(int size) {
  BitMatrix result(size, size);
  for (int row = 0; row < size; ++row) put_bits(result[row], row, 1, 1);
  return result;
}

void BitMatrix::add_rows(const Limb* selector, Limb* sum) const {
  const Limb* const data = data_.data();
  int limb = 0;
  for (; limb + 4 <= limbs_; limb += 4)
    add_strip<4>(data + limb, rows_, limbs_, selector, sum + limb);
  for (; limb + 2 <= limbs_; limb += 2)
    add_strip<2>(data + limb, rows_, limbs_, selector, sum + limb);
  if (limb < limbs_) add_strip<1>(data + limb, rows_, limbs_, selector, sum + limb);
}

bool BitMatrix::dot(int row, const Limb* vector) const {
  Limb terms = 0;
  for (int limb = 0; limb < limbs_; ++limb) terms ^= (*this)[row][limb] & vector[limb];
  return __builtin_parityll(terms) != 0;
}

BitMatrix BitMatrix::operator*(const BitMatrix& other) const {
  BitMatrix result(rows_, other.columns_);
  for (int row = 0; row < rows_; ++row) other.add_rows((*this)[row], result[row]);
  return result;
}

BitMatrix BitMatrix::operator^(BitMatrix other) const {
  for (std::size_t limb = 0; limb < data_.size(); ++limb) other.data_[limb] ^= data_[limb];
  return other;
}

BitMatrix BitMatrix::transposed() const {
  BitMatrix result(columns_, rows_);
  for (int row = 0; row < rows_; row += kLimbBits) {
    for (int column = 0; column < columns_; column += kLimbBits) {
      Tile tile{};
      for (int i = 0; i < std::min(kLimbBits, rows_ - row); ++i)
        tile[i] = (*this)[row + i][column / kLimbBits];
      transpose(tile);
      for (int i = 0; i < std::min(kLimbBits, columns_ - column); ++i)
        result[column + i][row / kLimbBits] = tile[i];
    }
  }
  return result;
}

BitMatrix BitMatrix::row_range(int first, int count) const {
  BitMatrix result(count, columns_);
  std::copy_n((*this)[first], count * limbs_, result.data_.begin());
  return result;
}

BitMatrix BitMatrix::with_columns(const std::vector<int>& indices) const {
  const BitMatrix columns = transposed();
  BitMatrix chosen(indices.size(), rows_);
  for (int row = 0; row < chosen.rows_; ++row)
    std::copy_n(columns[indices[row]], chosen.limbs_, chosen[row]);
  return chosen.transposed();
}

void BitMatrix::place(int row, int column, const BitMatrix& block) {
  for (int i = 0; i < block.rows_; ++i) {
    copy_bits((*this)[row + i], column, block[i], 0, block.columns_);
  }
}

void BitMatrix::add_row(int target, int source) {
  Limb* __restrict sum = (*this)[target];
  const Limb* __restrict addend = (*this)[source];
  for (int limb = 0, limbs = limbs_; limb < limbs; ++limb) sum[limb] ^= addend[limb];
}

std::vector<int> BitMatrix::independent_rows() const {
  // Row c of the basis has its pivot in column c. It is kept fully reduced, so a row's own bits
  // select all that must be added to it, and no addition waits for another.
  BitMatrix basis(columns_, columns_);
  std::vector<Limb> pivots(limbs_);
  std::vector<Limb> selector(limbs_);
  std::vector<Limb> sum(limbs_);
  std::vector<int> columns;
  std::vector<int> targets(columns_ + 1);
  std::vector<int> kept;
  for (int row = rows_ - 1; row >= 0; --row) {
    std::copy_n((*this)[row], limbs_, sum.begin());
    for (int limb = 0; limb < limbs_; ++limb) selector[limb] = sum[limb] & pivots[limb];
    basis.add_rows(selector.data(), sum.data());
    const auto first = std::find_if(sum.begin(), sum.end(), [](Limb limb) { return limb != 0; });
    if (first == sum.end()) continue;

    const int pivot = (first - sum.begin()) * kLimbBits + __builtin_ctzll(*first);
    std::copy(sum.begin(), sum.end(), basis[pivot]);
    int count = 0;
    for (const int other : columns) {
      targets[count] = other;
      count += static_cast<int>(bit(basis[other], pivot));
    }
    for (int index = 0; index < count; ++index) basis.add_row(targets[index], pivot);
    put_bits(pivots.data(), pivot, 1, 1);
    columns.push_back(pivot);
    kept.push_back(row);
  }
  return {kept.rbegin(), kept.rend()};
}

BitMatrix BitMatrix::inverse() const {
  BitMatrix work = *this;
  BitMatrix result = identity(rows_);
  std::vector<int> targets(rows_);
  const auto add = [&](int target, int source) {
    work.add_row(target, source);
    result.add_row(target, source);
  };
  for (int column = 0; column < rows_; ++column) {
    int pivot = column;
    while (pivot < rows_ && !bit(work[pivot], column)) ++pivot;
    if (pivot == rows_) throw std::logic_error("the matrix has no inverse");
    if (pivot != column) add(column, pivot);
    // Listed first: a branch on each row's bit would be mispredicted half of the time.
    int count = 0;
    for (int row = 0; row < rows_; ++row) {
      targets[count] = row;
      count += static_cast<int>(row != column) & static_cast<int>(bit(work[row], column));
    }
    for (int index = 0; index < count; ++index) add(targets[index], column);
  }
  return result;
}

}  // namespace pqcsim::picnic

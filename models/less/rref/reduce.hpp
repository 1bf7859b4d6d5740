#pragma once

#include <cstddef>
#include <vector>

#include "sim/math/prime_field.hpp"

namespace pqcsim::less {

/// A matrix over F_q whose rows are padded with zeros for the vector kernels.
class Matrix {
 public:
  using Element = PrimeField::Element;

  Matrix(int rows, int columns)
      : rows_(rows),
        columns_(columns),
        stride_(PrimeField::padded(columns)),
        entries_(rows * stride_) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  std::size_t stride() const { return stride_; }
  Element* operator[](int row) { return &entries_[row * stride_]; }

 private:
  int rows_;
  int columns_;
  std::size_t stride_;
  std::vector<Element> entries_;
};

/// Brings `matrix` to reduced row echelon form and returns its pivot columns.
std::vector<int> reduce(Matrix& matrix, int q);

}  // namespace pqcsim::less

#include "models/less/rref/reduce.hpp"

#include <algorithm>

#include "models/less/rref/field.hpp"
#include "sim/run/context.hpp"

namespace pqcsim::less {

std::vector<int> reduce(Matrix& matrix, int q) {
  const rref::Field field(q);
  const std::vector<Matrix::Element> inverse = field.inverses();
  std::vector<int> pivots;
  for (int column = 0, rank = 0; column < matrix.columns() && rank < matrix.rows(); ++column) {
    int found = rank;
    while (found < matrix.rows() && matrix[found][column] == 0) ++found;
    if (found == matrix.rows()) continue;

    // The pivot row is zero left of its pivot, so whole blocks there can be passed over.
    const std::size_t from = column - column % PrimeField::kBlock;
    const std::size_t count = matrix.stride() - from;
    Matrix::Element* pivot_row = matrix[rank] + from;
    if (found != rank) std::swap_ranges(pivot_row, pivot_row + count, matrix[found] + from);
    field.scale(pivot_row, pivot_row, inverse[matrix[rank][column]], count);
    for (int row = 0; row < matrix.rows(); ++row) {
      const Matrix::Element factor = matrix[row][column];
      if (row != rank && factor != 0)
        field.subtract_multiple(matrix[row] + from, pivot_row, factor, count);
    }
    pivots.push_back(column);
    ++rank;
    poll_interrupt();
  }
  return pivots;
}

}  // namespace pqcsim::less

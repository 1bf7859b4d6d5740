#include "models/rainbow/lss/gauss_jordan.hpp"

#include <algorithm>
#include <numeric>

namespace pqcsim::rainbow {

std::optional<std::vector<int>> gauss_jordan(const BinaryField& field, FieldMatrix& matrix) {
  // The rows chosen so far, then the others in ascending order.
  std::vector<int> order(matrix.rows());
  std::iota(order.begin(), order.end(), 0);
  std::vector<BinaryField::Element> normalised(matrix.stride());
  for (int column = 0; column < matrix.rows(); ++column) {
    const auto next = order.begin() + column;
    const auto found =
        std::find_if(next, order.end(), [&](int row) { return matrix[row][column] != 0; });
    if (found == order.end()) return {};
    std::rotate(next, found, found + 1);

    auto* const pivot_row = matrix[*next];
    std::fill(normalised.begin(), normalised.end(), 0);
    field.add_multiple(normalised.data(), pivot_row, field.inverse(pivot_row[column]),
                       matrix.stride());
    for (int row = 0; row < matrix.rows(); ++row) {
      field.add_multiple(matrix[row], normalised.data(), matrix[row][column], matrix.stride());
    }
    std::copy(normalised.begin(), normalised.end(), pivot_row);
  }
  return order;
}

}  // namespace pqcsim::rainbow

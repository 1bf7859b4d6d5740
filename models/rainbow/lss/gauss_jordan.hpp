#pragma once

#include <optional>
#include <vector>

#include "sim/math/binary_field.hpp"

namespace pqcsim::rainbow {

/// Turns the square left part of `matrix` into a permutation matrix by row operations, moving no
/// row. Returns each column's pivot row, the lowest that can serve, or nothing if it is singular.
std::optional<std::vector<int>> gauss_jordan(const BinaryField& field, FieldMatrix& matrix);

}  // namespace pqcsim::rainbow

#include "models/rainbow/lss/pe_array.hpp"

namespace pqcsim::rainbow {

void PeArray::eliminate(FieldMatrix& matrix, int column, int pivot_row,
                        const Element* normalised) const {
  for (int row = first_row(); row < end_row(); ++row) {
    if (row == pivot_row) {
      std::copy_n(normalised, shape_.columns, matrix[row]);
    } else {
      field_.add_multiple(matrix[row], normalised, matrix[row][column], matrix.stride());
    }
  }
}

void PeArray::store_products(FieldMatrix& matrix, const FieldMatrix& aux) {
  for (int row = first_row(); row < end_row(); ++row) {
    multiply(products_.data(), matrix[row], aux[row - first_row()], products_.size());
    std::copy(products_.begin(), products_.end(), matrix[row]);
  }
}

void PeArray::commit(bool ends_pass, bool multiplies) {
  if (ends_pass) pass_ = last_pass() ? 0 : pass_ + 1;
  count_busy(ends_pass || multiplies);
}

void PeArray::probe(Probes& probes) const {
  probes.add("pass_q", pass_, index_bits(shape_.passes));
}

}  // namespace pqcsim::rainbow

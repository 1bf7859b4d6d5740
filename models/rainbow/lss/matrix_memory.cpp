#include "models/rainbow/lss/matrix_memory.hpp"

namespace pqcsim::rainbow {

void MatrixMemory::commit(const Element* row, int index, bool array_writes) {
  if (row != nullptr) std::copy_n(row, shape_.columns, matrix_[index]);
  count_busy(row != nullptr || array_writes);
}

void MatrixMemory::probe(Probes& probes) const {
  for (int row = 0; row < shape_.n; ++row) {
    probes.add_wide("row" + std::to_string(row) + "_q", shape_.row_bits, [this, row](Limb* out) {
      pack_fields(out, matrix_[row], shape_.columns, shape_.bits);
    });
  }
}

}  // namespace pqcsim::rainbow

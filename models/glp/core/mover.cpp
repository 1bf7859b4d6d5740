#include "models/glp/core/mover.hpp"

namespace pqcsim::glp::core {

void Mover::reset_registers() {
  reads_ = writes_ = false;
  read_index_ = 0;
}

void Mover::probe(Probes& probes) const {
  probes.add("read_o", reads_);
  probes.add("read_index_o", read_index_, index_bits(n_));
  probes.add("write_o", writes_);
}

}  // namespace pqcsim::glp::core

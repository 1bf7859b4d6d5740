#include "models/glp/sparse/controller.hpp"

namespace pqcsim::glp::sparse {

Controller::Controller(const sc_core::sc_module_name& name, const Shape& shape, bool early_abort)
    : Unit(name), shape_(shape), early_abort_(early_abort), terms_(shape.steps() * shape.lanes) {}

void Controller::store(const Term& term) { terms_[stored_++ % terms_.size()] = term; }

void Controller::commit(bool loaded, const SparseMultiplier& multiplier, bool unloaded) {
  count_busy(stage_ == kFill || stage_ == kColumns);
  if (multiplier.z_valid()) {
    accepted_ = accepted_ && multiplier.in_range();
    last_column_ = multiplier.z_column();
  }
  const bool was_filling = filling_;
  filling_ = stage_ == kFill;
  if (loaded) {
    stage_ = kFill;
    accepted_ = true;
  } else if (stops(multiplier)) {
    stage_ = kUnload;
  } else if (stage_ == kFill && was_filling) {
    stage_ = kColumns;
  } else if (unloaded) {
    reset_registers();
  }
}

void Controller::reset_registers() {
  stage_ = kLoad;
  stored_ = 0;
}

void Controller::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 2);
  probes.add("accepted_q", accepted_);
  probes.add("last_column_q", last_column_, index_bits(shape_.n));
}

}  // namespace pqcsim::glp::sparse

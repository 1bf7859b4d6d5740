#include "models/rainbow/lss/controller.hpp"

namespace pqcsim::rainbow::lss {

void Controller::commit(const Stream& matrix, const Stream& result, bool solver_on_last_step) {
  count_busy(matrix.fires() || state_ == kSolve || state_ == kMultiply || result.fires());
  switch (state_) {
    case kLoad:
      if (!matrix.fires()) break;
      multiplies_ = get_bits(matrix.data, shape_.row_bits, 1) != 0;
      if (last_row()) state_ = multiplies_ ? kLoadAux : kSolve;
      step_row();
      break;
    case kLoadAux:
      if (!matrix.fires()) break;
      if (++slot_ == shape_.rows || last_row()) {
        slot_ = 0;
        state_ = kMultiply;
      }
      step_row();
      break;
    case kSolve:
      if (solver_on_last_step) state_ = kUnload;
      break;
    case kMultiply:
      state_ = row_ == 0 ? kUnload : kLoadAux;
      break;
    case kUnload:
      if (!result.fires()) break;
      if (result_last()) state_ = kLoad;
      if (multiplies_) step_row();
      break;
  }
}

void Controller::reset_registers() {
  state_ = kLoad;
  row_ = slot_ = 0;
  multiplies_ = false;
}

void Controller::probe(Probes& probes) const {
  probes.add("state_q", state_, 3);
  probes.add("row_q", row_, shape_.row_index_bits);
  probes.add("slot_q", slot_, index_bits(shape_.rows));
  probes.add("multiplies_q", multiplies_);
}

}  // namespace pqcsim::rainbow::lss

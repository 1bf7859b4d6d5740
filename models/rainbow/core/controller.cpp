#include "models/rainbow/core/controller.hpp"

namespace pqcsim::rainbow::core {

Phase Controller::phase(bool loads_key) const {
  const Block block = step_.block;
  switch (step_.state) {
    case State::Idle:
      return loads_key ? kLoadKey : kCommand;
    case State::Fetch:
      return kFetch;
    case State::Affine:
      return block == kAffine1 ? kAt1 : kAt2;
    case State::Products:
      return kProducts;
    case State::Evaluate:
      return block == kLayer1 ? kPeval1 : block == kLayer2 ? kPeval2 : kPevalPublic;
    case State::Scan:
    case State::Store:
      return kCombine;
    case State::Solve:
      return block == kLayer1 ? kSs1 : kSs2;
    case State::Swap:
      return kSwapSoln;
    case State::Flush:
      return kFlush;
    default:
      return kUnload;
  }
}

void Controller::end_block(bool verifies) {
  step_.line = 0;
  if (step_.state == State::Products) {
    enter(State::Evaluate);
  } else if (step_.block == kAffine1) {
    enter(State::Products, kLayer1);
  } else if (step_.block == kAffine2 || ++step_.polynomial == (verifies ? shape_.m : shape_.o)) {
    enter(State::Scan);
  }
}

void Controller::commit(const Inputs& inputs) {
  const bool verifies = inputs.pre_processor.verifies();
  const PreProcessor::Wires& command = inputs.pre_processor.wires();
  count_busy(step_.state != State::Idle);
  switch (step_.state) {
    case State::Idle:
      attempts_ = 0;
      has_result_ = false;
      if (command.start || command.refuse) {
        enter(command.start && inputs.has_key ? State::Fetch : State::Reply);
      }
      break;
    case State::Fetch:
      if (verifies) {
        enter(State::Products, kPublic);
      } else if (inputs.rdi.valid) {
        enter(State::Affine, kAffine1);
        ++attempts_;
        no_vinegar_ = inputs.rdi.last;
      }
      break;
    case State::Affine:
    case State::Products:
    case State::Evaluate:
      ++step_.line;
      if (step_.last_line) end_block(verifies);
      break;
    case State::Scan:
      enter(step_.block != kAffine2 ? State::Store : no_vinegar_ ? State::Reply : State::Flush);
      has_result_ = step_.block == kAffine2 || verifies;
      break;
    case State::Store:
      enter(verifies ? State::Reply : State::Solve);
      break;
    case State::Solve:
      if (inputs.solver_on_last_step) enter(State::Swap);
      break;
    case State::Swap:
      if (!inputs.solvable) {
        enter(no_vinegar_ ? State::Reply : State::Fetch);
      } else if (step_.block == kLayer1) {
        enter(State::Products, kLayer2);
      } else {
        enter(State::Affine, kAffine2);
      }
      break;
    case State::Flush:
      if (inputs.rdi.valid && inputs.rdi.last) enter(State::Reply);
      break;
    case State::Reply:
      if (inputs.replied) enter(State::Idle);
      break;
  }
  step_.last_line = step_.line == shape_.blocks[step_.block].lines - 1;
}

void Controller::probe(Probes& probes) const {
  probes.add("state_q", step_.state, 4);
  probes.add("block_q", step_.block, 3);
  probes.add("line_q", step_.line, shape_.line_index_bits);
  probes.add("polynomial_q", step_.polynomial, index_bits(shape_.m));
  probes.add("attempts_q", attempts_, 16);
}

}  // namespace pqcsim::rainbow::core

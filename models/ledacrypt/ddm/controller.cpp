#include "models/ledacrypt/ddm/controller.hpp"

namespace pqcsim::ledacrypt::ddm {

void Controller::evaluate(Pins& pins) {
  begin_cycle(pins);
  d_.slots = {Slot{}, q_.slots[0], q_.slots[1]};
  d_.folds = {Fold{}, q_.folds[0]};
  loads_ = q_.state == State::Load && pins.in[kDenseStream].valid;
  outputs_ = false;

  switch (q_.state) {
    case State::Idle:
      pins.phase = decode(pins.in[kCommandStream]);
      break;
    case State::Clear:
      pins.phase = kClear;
      if (counts_to(shape_.words - 1)) finish();
      break;
    case State::Load:
      pins.phase = kLoad;
      if (loads_) load();
      break;
    case State::Products:
      pins.phase = kProducts;
      issue_slot();
      break;
    case State::ProductDrain:
      pins.phase = kDrain;
      if (!q_.slots[0].valid && !q_.slots[1].valid) d_.state = State::Reduce;
      break;
    case State::Reduce:
      pins.phase = kReduce;
      issue_fold();
      break;
    case State::ReduceDrain:
      pins.phase = kDrain;
      if (!q_.folds[0].adds) finish();
      break;
    case State::Output:
      pins.phase = kOutput;
      output(pins.out[0].ready);
      break;
    case State::Acknowledge:
      pins.phase = q_.is_multiply ? kAcknowledge : kCommand;
  }
}

Phase Controller::decode(const Stream& command) {
  if (!command.valid) return kCommand;
  static constexpr State kFirstStates[] = {State::Clear, State::Load, State::Products,
                                           State::Output};
  d_.state = kFirstStates[*command.data & low_mask(kOpcodeBits)];
  d_.is_multiply = d_.state == State::Products;
  d_.place = {};
  d_.second = d_.flushes = false;
  d_.i = d_.j = d_.round = 0;
  return d_.is_multiply ? kRequest : kCommand;
}

void Controller::load() {
  d_.place = q_.place.next(shape_);
  if (!counts_to(shape_.words - 1)) return;
  d_.place = {};
  d_.second = true;
  if (q_.second) finish();
}

unsigned Controller::live_parts(int offset) const {
  unsigned live = 0;
  for (int part = 0; part < shape_.parts; ++part) {
    if (part * shape_.part_words + offset < shape_.words) live |= 1U << part;
  }
  return live;
}

void Controller::issue_slot() {
  const int last = shape_.part_words - 1;
  if (q_.flushes) {
    d_.slots[0] = {true, true, q_.round, 0, 0};
    d_.flushes = false;
    if (++d_.round == shape_.rounds) d_.state = State::ProductDrain;
    return;
  }
  d_.slots[0] = {true, q_.i == last || q_.j == 0, q_.round, live_parts(q_.i), live_parts(q_.j)};
  if (q_.i == last) {
    d_.flushes = q_.j == last;
    d_.i = d_.flushes ? 0 : q_.j + 1;
    d_.j = d_.flushes ? 0 : last;
  } else {
    d_.i = q_.j == 0 ? 0 : q_.i + 1;
    d_.j = q_.j == 0 ? q_.i + 1 : q_.j - 1;
  }
}

void Controller::issue_fold() {
  // The second pass shifts pairs of words, so its first read only primes it.
  const int address = q_.second ? q_.step - 1 : q_.step;
  d_.folds[0] = {address >= 0, q_.second, q_.place.part, address};
  d_.place = q_.place.next(shape_);
  if (!counts_to(q_.second ? shape_.words : shape_.words - 1)) return;
  const int first_upper = shape_.p / shape_.bw;
  d_.place = {first_upper / shape_.part_words, first_upper % shape_.part_words};
  d_.second = true;
  if (q_.second) d_.state = State::ReduceDrain;
}

void Controller::output(bool ready) {
  if (q_.output_valid && !ready) return;
  outputs_ = d_.output_valid = !q_.output_last;
  d_.output_last = outputs_ && counts_to(shape_.words - 1);
  if (q_.output_last) finish();
}

void Controller::probe(Probes& probes) const {
  probes.add("state_q", q_.state, 4);
  probes.add("step_q", q_.step, count_bits(shape_.words));
  probes.add("second_q", q_.second);
  probes.add("i_q", q_.i, shape_.part_address_bits);
  probes.add("j_q", q_.j, shape_.part_address_bits);
  probes.add("round_q", q_.round, index_bits(shape_.rounds));
}

}  // namespace pqcsim::ledacrypt::ddm

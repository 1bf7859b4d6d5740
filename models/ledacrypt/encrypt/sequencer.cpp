#include "models/ledacrypt/encrypt/sequencer.hpp"

namespace pqcsim::ledacrypt::encrypt {

void Sequencer::commit(const Pins& pins, bool acknowledged) {
  count_busy(state_ != State::Idle);
  switch (state_) {
    case State::Idle:
      if (!pins.in[kStartStream].valid) break;
      is_pkc_ = shape_.is_dense && *pins.in[kStartStream].data != 0;
      block_ = 0;
      state_ = State::Clear;
      break;
    case State::Weight:
      key_words_ = 0;
      if (pins.in[kErrorStream].valid)
        state_ = block_ == shape_.products ? State::Output : State::Load;
      break;
    case State::Load:
      if (pins.in[kKeyStream].fires()) ++key_words_;
      if (acknowledged) state_ = State::Multiply;
      break;
    case State::Multiply:
      if (acknowledged) ++block_;
      [[fallthrough]];
    case State::Clear:
      if (acknowledged) state_ = State::Weight;
      break;
    case State::Output:
      if (acknowledged) state_ = State::Idle;
  }
}

void Sequencer::probe(Probes& probes) const {
  probes.add("state_q", state_, 3);
  probes.add("block_q", block_, 2);
  probes.add("key_words_q", key_words_, count_bits(shape_.words));
}

}  // namespace pqcsim::ledacrypt::encrypt

#include "models/ledacrypt/encrypt/top.hpp"

#include "models/ledacrypt/ddm/parts.hpp"
#include "models/ledacrypt/sdm/parts.hpp"

namespace pqcsim::ledacrypt::encrypt {

using State = Sequencer::State;

EncryptTop::EncryptTop(const sc_core::sc_module_name& name, const Params& params)
    : Top(name),
      shape_(params),
      sequencer_("sequencer", shape_),
      expander_("error_expander", shape_),
      multiplier_(shape_.is_dense ? ddm::build_top("ddm", ddm::Shape(params))
                                  : sdm::build_top("sdm", sdm::Shape(params, shape_.t))),
      sum_(limbs_for(shape_.bw)) {}

void EncryptTop::evaluate(Domains domains) {
  Pins& inner = multiplier_->pins;
  const State state = sequencer_.state();
  command_ = Limb(expander_.remaining()) << kOpcodeBits | static_cast<Limb>(sequencer_.opcode());
  inner.in[kCommandStream] = {&command_, sequencer_.commands()};
  inner.in[kDenseStream].valid = inner.in[kPositionStream].valid = inner.out[0].ready = false;
  // The multiplier's `ready` and `valid` come from its registers; the routing depends on them.
  multiplier_->evaluate(domains);

  pins.in[kStartStream].ready = state == State::Output && inner.in[kCommandStream].ready;
  pins.in[kErrorStream].ready = state == State::Weight;
  pins.in[kKeyStream].ready = pins.in[kMessageStream].ready = pins.out[0].valid = false;
  word_taken_ = false;
  expander_.evaluate(false, pins.in[kErrorStream]);
  if (state == State::Load) route_load();
  if (state == State::Output) inner.out[0].ready = send_sum(inner.out[0]);
  if (state == State::Load || state == State::Output) multiplier_->evaluate(domains);
  pins.in[kErrorStream].ready |= expander_.takes_position();
  pins.phase = inner.phase;
}

void EncryptTop::route_load() {
  Stream& dense = multiplier_->pins.in[kDenseStream];
  Stream& positions = multiplier_->pins.in[kPositionStream];
  const auto connect = [](Stream& from, Stream& to) {
    to.data = from.data;
    to.valid = from.valid;
    from.ready = to.ready;
  };
  if (sequencer_.wants_key()) return connect(pins.in[kKeyStream], dense);
  if (!shape_.is_dense) return connect(pins.in[kErrorStream], positions);
  if (sequencer_.is_pkc()) {
    // A message word goes to the multiplier and, with its errors, straight out.
    Stream& message = pins.in[kMessageStream];
    dense.data = message.data;
    dense.valid = message.ready = send_sum({message.data, message.valid && dense.ready});
    return;
  }
  expander_.evaluate(dense.ready, pins.in[kErrorStream]);
  dense.data = expander_.word();
  dense.valid = word_taken_ = expander_.word_valid();
}

bool EncryptTop::send_sum(const Stream& words) {
  Stream& ciphertext = pins.out[0];
  expander_.evaluate(words.valid, pins.in[kErrorStream]);
  ciphertext = {sum_.data(), expander_.word_valid(), ciphertext.ready, expander_.is_last()};
  for (std::size_t limb = 0; ciphertext.valid && limb < sum_.size(); ++limb) {
    sum_[limb] = words.data[limb] ^ expander_.word()[limb];
  }
  word_taken_ = ciphertext.fires();
  return word_taken_;
}

void EncryptTop::commit(Domains domains) {
  const Stream& error = pins.in[kErrorStream];
  multiplier_->commit(domains);
  expander_.commit(sequencer_.state() == State::Weight && error.valid, word_taken_, error);
  sequencer_.commit(pins, multiplier_->pins.in[kCommandStream].ready);
}

}  // namespace pqcsim::ledacrypt::encrypt

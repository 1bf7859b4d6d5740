#include "models/glp/core/top.hpp"

namespace pqcsim::glp::core {

void Ports::reset_registers() {
  in_packet = false;
  target = owner = 0;
  front_reset = 0;
}

void Ports::probe(Probes& probes) const {
  probes.add("target_q", target, index_bits(engines_));
  probes.add("owner_q", owner, index_bits(engines_));
}

CoreTop::CoreTop(const sc_core::sc_module_name& name, const Shape& shape)
    : Top(name),
      shape_(shape),
      ports_("ports", shape.engines),
      reply_word_(limbs_for(shape.payload_bits + shape.engine_bits)) {
  for (int index = 0; index < shape.engines; ++index) {
    engines_.push_back(
        std::make_unique<Engine>(("engine_" + std::to_string(index)).c_str(), shape));
  }
}

void CoreTop::evaluate(Domains /*domains*/) {
  Stream& request = pins.in[0];
  Stream& reply = pins.out[0];
  addressed_ =
      request.valid && !ports_.in_packet ? Header::unpack(*request.data).engine : ports_.target;
  request.ready = addressed_ < shape_.engines && engines_[addressed_]->request_ready();
  pins.phase = engines_[ports_.target]->back_end().phase();

  const BackEnd& sender = engines_[ports_.owner]->back_end();
  reply.valid = sender.reply_valid();
  reply.data = reply_word_.data();
  if (!reply.valid) return;
  reply.last = sender.reply_last();
  std::fill(reply_word_.begin(), reply_word_.end(), 0);
  sender.read_reply(reply_word_.data());
  put_bits(reply_word_.data(), shape_.payload_bits, shape_.engine_bits, ports_.owner);
}

void CoreTop::commit(Domains domains) {
  constexpr Domains kFront = 1U << kFrontDomain;
  const Stream& request = pins.in[0];
  const Stream& reply = pins.out[0];
  if (ports_.front_reset != 3 && (domains & kFront) != 0) {
    ports_.front_reset = ports_.front_reset << 1 | 1;
    domains &= ~kFront;
  }
  int next_owner = ports_.owner;
  for (int index = shape_.engines - 1; index >= 0; --index) {
    Engine& engine = *engines_[index];
    if (!reply.valid && engine.back_end().reply_valid()) next_owner = index;
    engine.commit(domains, request.fires() && index == addressed_ ? request.data : nullptr,
                  reply.ready && index == ports_.owner);
  }
  if ((domains & kMainDomain) == 0) return;
  ports_.count(request.fires() || reply.fires());
  ports_.owner = next_owner;
  if (!request.fires()) return;
  ports_.in_packet = !request.last;
  ports_.target = addressed_;
}

}  // namespace pqcsim::glp::core

#include "models/glp/core/top.hpp"

#include "sim/run/context.hpp"

namespace pqcsim::glp::core {

CoreTop::CoreTop(const sc_core::sc_module_name& name, const Shape& shape)
    : Top(name),
      shape_(shape),
      ports_("ports", shape.engines),
      reply_word_(limbs_for(shape.payload_bits + shape.engine_bits)) {
  for (int index = 0; index < shape.engines; ++index) {
    engines_.push_back(
        std::make_unique<Engine>(("engine_" + std::to_string(index)).c_str(), shape));
    poll_interrupt();
  }
}

void CoreTop::evaluate(Domains /*domains*/) {
  Stream& request = pins.in[0];
  Stream& reply = pins.out[0];
  addressed_ = ports_.addressed(request);
  request.ready = addressed_ < shape_.engines && engines_[addressed_]->request_ready();
  pins.phase = engines_[ports_.target()]->back_end().phase();

  const BackEnd& sender = engines_[ports_.owner()]->back_end();
  reply.valid = sender.reply_valid();
  reply.data = reply_word_.data();
  if (!reply.valid) return;
  reply.last = sender.reply_last();
  std::fill(reply_word_.begin(), reply_word_.end(), 0);
  sender.read_reply(reply_word_.data());
  put_bits(reply_word_.data(), shape_.payload_bits, shape_.engine_bits, ports_.owner());
}

void CoreTop::commit(Domains domains) {
  const Stream& request = pins.in[0];
  const Stream& reply = pins.out[0];
  int lowest_valid = ports_.owner();
  for (int index = shape_.engines - 1; index >= 0; --index) {
    Engine& engine = *engines_[index];
    if (engine.back_end().reply_valid()) lowest_valid = index;
    engine.commit(ports_.running(domains),
                  request.fires() && index == addressed_ ? request.data : nullptr,
                  reply.ready && index == ports_.owner());
  }
  ports_.commit(domains, request, reply, lowest_valid);
  // With this many lanes, the edges between the runner's own polls would take seconds.
  constexpr int kManyLanes = 1024;
  if (shape_.engines * shape_.multipliers * shape_.multiplier.lanes > kManyLanes) poll_interrupt();
}

}  // namespace pqcsim::glp::core

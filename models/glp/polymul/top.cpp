#include "models/glp/polymul/top.hpp"

namespace pqcsim::glp::polymul {

PolymulTop::PolymulTop(const sc_core::sc_module_name& name, const Shape& shape)
    : Top(name), shape_(shape), port_("port", shape.n), multiplier_("multiplier", shape) {}

void PolymulTop::evaluate(Domains /*domains*/) {
  const Multiplier::Stage stage = multiplier_.stage();
  const Phase running = multiplier_.draining() ? kDrain : multiplier_.adding() ? kAdd : kMultiply;
  pins.phase = stage == Multiplier::kRun ? running : stage == Multiplier::kIdle ? kLoad : kUnload;
  pins.in[0].ready = stage == Multiplier::kIdle;
  result_word_ = multiplier_.result();
  port_.drive(pins.out[0], &result_word_);
}

void PolymulTop::commit(Domains /*domains*/) {
  if (multiplier_.stage() == Multiplier::kRun) return multiplier_.commit();
  const Stream& operands = pins.in[0];
  const Stream& result = pins.out[0];
  Multiplier::Request request;
  request.write_index = request.read_index = port_.index();
  if (operands.fires()) {
    const int width = shape_.residue_bits;
    request.write_a = request.write_y1 = request.write_y2 = true;
    request.a = get_bits(operands.data, 0, width);
    request.y1 = get_bits(operands.data, width, width);
    request.y2 = get_bits(operands.data, 2 * width, width);
    request.start = port_.index() == shape_.n - 1;
  }
  request.read = multiplier_.stage() == Multiplier::kDone && port_.wants_word(result);
  request.clear = result.fires() && result.last;
  multiplier_.commit(request);
  port_.commit(operands.fires(), request.read, shape_.n - 1, result);
}

}  // namespace pqcsim::glp::polymul

#include "models/lattice/ntt/top.hpp"

namespace pqcsim::lattice::ntt {

NttTop::NttTop(const sc_core::sc_module_name& name, const Shape& shape)
    : Top(name), shape_(shape), port_("port", shape.n), transformer_("transformer", shape) {}

void NttTop::evaluate(Domains /*domains*/) {
  pins.phase = transformer_.phase();
  pins.in[0].ready = pins.phase == kLoad;
  result_word_ = transformer_.value();
  port_.drive(pins.out[0], &result_word_);
}

void NttTop::commit(Domains /*domains*/) {
  if (transformer_.running()) return transformer_.run();
  const Stream& operands = pins.in[0];
  const Stream& result = pins.out[0];
  Transformer::Request request;
  request.index = port_.index();
  request.spectrum = sends_spectrum_;
  if (operands.fires()) {
    const OperandWord word = OperandWord::unpack(*operands.data, shape_.width);
    request.write_a = request.write_b = true;
    request.a = word.a;
    request.b = word.b;
    request.operation = word.operation;
    request.spectrum = word.operation == Transform::Inverse;
    request.start = port_.index() == shape_.n - 1;
    sends_spectrum_ = word.operation == Transform::Forward;
  }
  request.read = pins.phase == kUnload && port_.wants_word(result);
  request.clear = result.fires() && result.last;
  transformer_.commit(request);
  port_.commit(operands.fires(), request.read, shape_.n - 1, result);
}

}  // namespace pqcsim::lattice::ntt

#include "models/lattice/ntt/transformer.hpp"

namespace pqcsim::lattice::ntt {

Transformer::Transformer(const sc_core::sc_module_name& name, const Shape& shape, int domain)
    : sc_module(name),
      sequencer_("sequencer", shape, domain),
      banks_("banks", shape, domain),
      butterflies_("butterflies", shape, domain) {}

void Transformer::run() {
  const Step& step = sequencer_.issue();
  // A read sees what was there before the edge, so a missed stall would show as a wrong result.
  if (step.valid) banks_.read(step, butterflies_.operands());
  if (sequencer_.retiring().valid) banks_.write(sequencer_.retiring(), butterflies_.results());
  butterflies_.commit(step);
  sequencer_.commit();
}

void Transformer::commit(const Request& request) {
  if (running()) run();
  if (request.read) banks_.read_a(request.index, request.spectrum);
  if (request.write_a) banks_.write_a(request.index, request.spectrum, request.a);
  if (request.write_b) banks_.write_b(request.index, request.spectrum, request.b);
  if (request.clear) {
    sequencer_.reset_registers();
  } else if (request.start) {
    sequencer_.start(request.operation, request.keeps_b);
  }
}

}  // namespace pqcsim::lattice::ntt

#include "models/glp/core/ports.hpp"

#include "models/glp/core/protocol.hpp"

namespace pqcsim::glp::core {

int Ports::addressed(const Stream& request) const {
  return request.valid && !in_packet_ ? Header::unpack(*request.data, engines_).engine : target_;
}

void Ports::commit(Domains domains, const Stream& request, const Stream& reply, int lowest_valid) {
  if (running(domains) != domains) ++front_edges_;
  if ((domains & kMainDomain) == 0) return;
  count_busy(request.fires() || reply.fires());
  if (!reply.valid) owner_ = lowest_valid;
  if (!request.fires()) return;
  target_ = addressed(request);
  in_packet_ = !request.last;
}

void Ports::reset_registers() {
  in_packet_ = false;
  target_ = owner_ = front_edges_ = 0;
}

void Ports::probe(Probes& probes) const {
  probes.add("target_q", target_, index_bits(engines_));
  probes.add("owner_q", owner_, index_bits(engines_));
}

}  // namespace pqcsim::glp::core

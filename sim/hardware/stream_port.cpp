#include "sim/hardware/stream_port.hpp"

namespace pqcsim {

void StreamPort::commit(bool loads, bool reads, int last_index, const Stream& result) {
  const bool ends = index_ == (loads ? n_ - 1 : last_index);
  valid_ = reads || (valid_ && !result.ready);
  if (reads) last_ = ends;
  if (loads || reads) index_ = ends ? 0 : index_ + 1;
  count_busy(loads || reads);
}

void StreamPort::reset_registers() {
  index_ = 0;
  valid_ = false;
}

void StreamPort::probe(Probes& probes) const {
  probes.add("index_q", index_, index_bits(n_));
  probes.add("valid_q", valid_);
}

}  // namespace pqcsim

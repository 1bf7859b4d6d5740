#include "sim/run/trace.hpp"

#include <cstdio>

#include "sim/run/ports.hpp"

namespace pqcsim {

Trace::Trace(std::string path, const Top& top, const Interface& interface)
    : path_(std::move(path)), file_(sc_core::sc_create_vcd_trace_file(path_.c_str())) {
  file_->set_time_unit(1, sc_core::SC_PS);
  Probes ports;
  ports.add("clk_i", clock);
  probe_ports(ports, interface, top.pins);
  add_scope(top.name(), ports);
  for (const Unit* unit : top.units()) {
    Probes probes;
    unit->probe(probes);
    add_scope(unit->name(), probes);
  }
}

Trace::~Trace() {
  sc_core::sc_close_vcd_trace_file(file_);
  // SystemC adds the extension whether or not the name has one.
  std::rename((path_ + ".vcd").c_str(), path_.c_str());
}

void Trace::add_scope(const std::string& scope, const Probes& probes) {
  for (const Probes::Probe& probe : probes.all()) {
    signals_.push_back({probe.read, sc_dt::sc_bv_base(probe.width)});
    sc_core::sc_trace(file_, signals_.back().value, scope + "." + probe.name);
  }
}

void Trace::sample() {
  constexpr int kDigitBits = 32;
  for (Signal& signal : signals_) {
    scratch_.assign(limbs_for(signal.value.length()), 0);
    signal.read(scratch_.data());
    for (int digit = 0; digit < signal.value.size(); ++digit) {
      signal.value.set_word(digit, get_bits(scratch_.data(), digit * kDigitBits, kDigitBits));
    }
    signal.value.clean_tail();
  }
}

}  // namespace pqcsim

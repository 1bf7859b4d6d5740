// A platform of your own, whose clock drives the pins of pqcsim's RREF unit edge by edge.
#include <iostream>

#include "sim/hardware/pin_adapter.hpp"
#include "sim/run/job.hpp"

namespace {

using pqcsim::PinAdapter;

struct Wires {
  sc_core::sc_signal<bool> valid, ready, last;
  sc_core::sc_signal<PinAdapter::Data> data;
};

/// Sends a matrix, takes the result and counts the cycles in between. Words have at most 64 bits.
class Host : public sc_core::sc_module {
 public:
  Host(const sc_core::sc_module_name& name, const pqcsim::Job& job) : sc_module(name), job_(job) {
    SC_CTHREAD(run, clock.pos());
  }

  sc_core::sc_in<bool> clock{"clock"};
  sc_core::sc_signal<bool> reset_n{"reset_n"};
  Wires matrix, result;

 private:
  SC_HAS_PROCESS(Host);

  void run() {
    const pqcsim::Script script = job_.script(job_.task());
    const pqcsim::Words& rows = script.inputs[0];
    pqcsim::Traffic reply = pqcsim::empty_traffic(script.interface.outputs);
    wait(4);
    reset_n = true;
    result.ready = true;
    int cycles = 0;
    for (std::size_t sent = 0; !(result.valid && result.last); ++cycles) {
      matrix.valid = sent < rows.size();
      if (sent < rows.size()) {
        matrix.data = PinAdapter::Data(*rows[sent]);
        matrix.last = rows.is_last(sent);
      }
      wait();
      if (matrix.valid && matrix.ready) ++sent;
      if (result.valid) reply[0].push(result.data.read().to_uint64());
    }
    reply[0].end_packet();
    std::cout << job_.design().decode(job_.task(), reply) << " after " << cycles << " cycles\n";
    sc_core::sc_stop();
  }

  const pqcsim::Job& job_;
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
  const pqcsim::Job job("less.rref", {{"q", 7}}, "reduce", {{"matrix", {{2, 4, 1}, {3, 1, 5}}}});
  const auto top = job.design().build(job.resolved_params());
  PinAdapter accelerator("accelerator", job.design().interface(job.resolved_params()), *top);
  Host host("host", job);
  sc_core::sc_clock clock("clock", 8, sc_core::SC_NS);
  sc_core::sc_signal<unsigned> phase("phase");

  host.clock(clock);
  accelerator.clk_i[0](clock);
  accelerator.rst_ni(host.reset_n);
  accelerator.phase_o(phase);
  accelerator.inputs[0].valid_i(host.matrix.valid);
  accelerator.inputs[0].ready_o(host.matrix.ready);
  accelerator.inputs[0].data_i(host.matrix.data);
  accelerator.inputs[0].last_i(host.matrix.last);
  accelerator.outputs[0].valid_o(host.result.valid);
  accelerator.outputs[0].ready_i(host.result.ready);
  accelerator.outputs[0].data_o(host.result.data);
  accelerator.outputs[0].last_o(host.result.last);
  sc_core::sc_start();
  return 0;
}

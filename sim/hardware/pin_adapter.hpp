#pragma once

#include <memory>
#include <systemc>
#include <vector>

#include "sim/design/interface.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim {

/// Gives a top real SystemC ports, so that it runs edge by edge on a user's clocks and signals.
class PinAdapter : public sc_core::sc_module {
 public:
  /// Streams are bit vectors of up to this width; only the stream's own bits matter.
  static constexpr int kDataBits = 8192;
  using Data = sc_dt::sc_bv<kDataBits>;

  struct InputPorts {
    sc_core::sc_in<bool> valid_i, last_i;
    sc_core::sc_in<Data> data_i;
    sc_core::sc_out<bool> ready_o;
  };
  struct OutputPorts {
    sc_core::sc_out<bool> valid_o, last_o;
    sc_core::sc_out<Data> data_o;
    sc_core::sc_in<bool> ready_i;
  };

  PinAdapter(const sc_core::sc_module_name& name, Interface interface, Top& top);

  std::vector<sc_core::sc_in<bool>> clk_i;  ///< in the interface's order, as are the streams
  sc_core::sc_in<bool> rst_ni{"rst_ni"};
  sc_core::sc_out<unsigned> phase_o{"phase_o"};
  std::vector<InputPorts> inputs;
  std::vector<OutputPorts> outputs;

 private:
  SC_HAS_PROCESS(PinAdapter);
  void react();
  void read_inputs();
  void write_outputs();

  Interface interface_;
  Top& top_;
  std::vector<std::vector<Limb>> input_words_;
};

}  // namespace pqcsim

#pragma once

#include <string>
#include <vector>

namespace pqcsim {

/// A valid/ready/last stream. Its ports are NAME_valid, NAME_ready, NAME_data and NAME_last.
struct StreamSpec {
  std::string name;
  int width;
  std::string help;
};

/// One value of `phase_o`.
struct PhaseSpec {
  enum class Counted {
    Io,     ///< loading or unloading: part of `io_cycles`
    Paper,  ///< part of `cycles` and of `paper_cycles`
    Extra,  ///< part of `cycles` alone: the paper leaves it out
  };

  std::string name;
  Counted counted;
  std::string unit;  ///< whose work ends the phase; named if the run stalls in it
  std::string help;
  bool waits_on_streams = false;  ///< back-pressure may lengthen it, as it does any Io phase
};

/// The ports of a top, the same in SystemC and in RTL.
struct Interface {
  std::vector<StreamSpec> inputs;
  std::vector<StreamSpec> outputs;
  /// `phase_o` is an index into this list.
  std::vector<PhaseSpec> phases;
  /// The first clock, `clk_i`, drives the streams and `phase_o`. Any other is `clk_NAME_i`.
  std::vector<std::string> clocks = {"main"};
};

}  // namespace pqcsim

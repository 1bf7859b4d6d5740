#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "sim/design/registry.hpp"
#include "sim/run/cycle_level.hpp"

namespace pqcsim {

struct RunOptions {
  std::string level = "cycle";
  std::vector<double> clock_mhz = {};  ///< one for each clock; 100 MHz if left out
  int stall_percent = 0;
  Observation observation = {};
  std::string rtl_library = {};  ///< the Verilator model, for the rtl level
  int axi_width = 0;             ///< of the AXI4-Stream wrapper at the cycle and rtl levels, if any
  bool lock_step = false;        ///< at the cycle level, checks every port against `rtl_library`
};

/// One operation on one point of a design, checked and ready to run at any level.
class Job {
 public:
  /// An empty `operation` is the design's first; a null `input` is drawn from `seed`.
  Job(const std::string& design, const Json& params, const std::string& operation = "",
      Json input = nullptr, std::uint64_t seed = 0);

  const Design& design() const { return *registered_.design; }
  const Declaration& declaration() const { return registered_.declaration; }
  const Params& resolved_params() const { return task_.params; }
  Task task(std::vector<double> clock_mhz = {}) const;
  Json params() const;
  /// The names of the fitted parameters that this point rests on.
  Json fitted() const;
  bool has_input() const { return !given_input_.is_null(); }
  Json input() const;
  Json edge_inputs() const;
  /// Encodes the input, and so checks it.
  Script script(const Task& task) const;
  Script script(const Task& task, const Json& operands) const;

  /// The counts, the output and the host's time.
  Json simulate(const RunOptions& options) const;

 private:
  const Registered& registered_;
  Task task_;
  Json given_input_;
  std::uint64_t seed_;
};

}  // namespace pqcsim

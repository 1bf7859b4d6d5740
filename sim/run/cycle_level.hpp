#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/run/driver.hpp"

namespace pqcsim {

class Top;

/// What to record besides the outcome. Either makes the run go edge by edge.
struct Observation {
  std::string trace_path;
  bool activity = false;
};

struct UnitReport {
  std::string name;
  double utilisation = 0;  ///< the share of its clock's cycles in which it worked
  std::vector<std::array<std::uint64_t, 2>> busy;  ///< [from, to) in main cycles, if observed
};

struct CycleOutcome {
  Outcome outcome;
  std::vector<UnitReport> units;
};

/// Builds a top in a fresh SystemC context and plays `script` against it.
CycleOutcome run_cycle_level(const std::function<std::unique_ptr<Top>()>& build,
                             const Script& script, const Observation& observation = {});

}  // namespace pqcsim

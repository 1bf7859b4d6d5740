#pragma once

#include <cstdint>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/run/driver.hpp"

namespace pqcsim {

/// A schedule's cycles, rounded, by the value of `phase_o`.
std::vector<std::uint64_t> cycles_by_phase(const Interface& interface, const Schedule& schedule);

/// Plays `script` through a TLM socket in a fresh SystemC context.
Outcome run_transaction_level(const Design& design, const Task& task, const Script& script);

}  // namespace pqcsim

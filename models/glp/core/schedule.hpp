#pragma once

#include <array>
#include <cstdint>

#include "models/glp/core/protocol.hpp"
#include "sim/design/design.hpp"

// The durations of the units' operations, which the transaction level strings together with real
// waiting, and the analytic level with expected waiting.
namespace pqcsim::glp::core {

using PhaseCycles = std::array<std::uint64_t, kPhaseNames.size()>;

/// The back end's cycles from seeing an entry until it has its reply, by phase.
PhaseCycles back_end_cycles(const Shape& shape, Command command, int message_bytes, int columns);
/// Front-end cycles from taking a multiplier to starting it.
std::int64_t sampler_cycles(const Shape& shape, int draws);
/// Front-end cycles for which a multiplier runs. An NTT is slower the first time that it uses an a.
std::int64_t product_cycles(const Shape& shape, bool has_new_a);
/// Front-end cycles from starting to move an entry to its last word.
inline int move_cycles(const Shape& shape) { return shape.scheme.n + 1; }

Command first_command(const Task& task);
/// The mean attempts and columns of a signature; nothing for the other operations.
Events mean_events(const Task& task);
Schedule estimate_schedule(const Task& task, const Events& events);
/// Back-end cycles between two results of the whole core, saturated: the slowest unit's bound.
double estimate_interval(const Task& task);

}  // namespace pqcsim::glp::core

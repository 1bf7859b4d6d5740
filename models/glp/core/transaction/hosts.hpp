#pragma once

#include "sim/design/design.hpp"
#include "sim/run/driver.hpp"

// The two hosts of the core's network.
namespace pqcsim::glp::core {

/// Sends the script's requests one after another, as the Driver does at the other levels.
Outcome play_requests(const Task& task, const Script& script);
/// Serves a stream of requests like the script's first on all engines.
Measurement measure_stream(const Task& task, const Script& script);

}  // namespace pqcsim::glp::core

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/run/cycle_level.hpp"

// The JSON that `Job::simulate` returns, part by part.
namespace pqcsim {

/// The counts, the design's figures and the host's time; every other field is null.
Json count_report(const Design& design, const Task& task, const Interface& interface,
                  const Outcome& outcome);
void add_io_phase(const std::string& name, std::int64_t cycles, Json& report);
void add_output(const Design& design, const Task& task, const Json& input, const Traffic& outputs,
                Json& report);
void add_units(const std::vector<UnitReport>& units, bool with_activity, Json& report);
void add_measurement(const Measurement& measured, double mhz, Json& report);

}  // namespace pqcsim

#include "sim/run/report.hpp"

#include <nlohmann/json.hpp>

namespace pqcsim {

Json count_report(const Design& design, const Task& task, const Interface& interface,
                  const Outcome& outcome) {
  Json phases = Json::object();
  Json io_phases = Json::object();
  std::uint64_t cycles = 0;
  std::uint64_t paper_cycles = 0;
  std::uint64_t io_cycles = 0;
  for (std::size_t index = 0; index < outcome.phase_cycles.size(); ++index) {
    const PhaseSpec& phase = interface.phases[index];
    const std::uint64_t count = outcome.phase_cycles[index];
    const bool is_io = phase.counted == PhaseSpec::Counted::Io;
    (is_io ? io_phases : phases)[phase.name] = count;
    (is_io ? io_cycles : cycles) += count;
    if (phase.counted == PhaseSpec::Counted::Paper) paper_cycles += count;
  }
  Json figures = Json::object();
  for (const auto& [name, value] : design.figures(task)) figures[name] = value;

  // Growing an ordered object copies its values, and a sweep makes many reports.
  constexpr int kFields = 14;
  Json report = Json::object();
  report.get_ref<Json::object_t&>().reserve(kFields);
  report["cycles"] = cycles;
  report["paper_cycles"] = paper_cycles;
  report["phases"] = std::move(phases);
  report["io_cycles"] = io_cycles;
  report["io_phases"] = std::move(io_phases);
  report["cycles_are_expected"] = false;
  report["cycles_per_operation"] = design.cycles_per_operation(task, static_cast<double>(cycles));
  report["figures"] = std::move(figures);
  for (const char* field : {"output", "unit_utilisation", "activity"}) report[field] = nullptr;
  report["host_seconds"] = outcome.host_seconds - outcome.key_seconds;
  return report;
}

void add_io_phase(const std::string& name, std::int64_t cycles, Json& report) {
  report["io_phases"][name] = cycles;
  report["io_cycles"] = report["io_cycles"].get<std::int64_t>() + cycles;
}

void add_output(const Design& design, const Task& task, const Json& input, const Traffic& outputs,
                Json& report) {
  report["output"] = design.decode(task, outputs);
  design.complete_output(task, input, report["output"]);
}

void add_units(const std::vector<UnitReport>& units, bool with_activity, Json& report) {
  for (const UnitReport& unit : units) {
    report["unit_utilisation"][unit.name] = unit.utilisation;
    if (with_activity) report["activity"][unit.name] = unit.busy;
  }
}

void add_measurement(const Measurement& measured, double mhz, Json& report) {
  report["cycles_per_operation"] = 1e6 * mhz / measured.ops_per_second;
  for (const auto& [name, value] : measured.figures) report["figures"][name] = value;
  report["unit_utilisation"] = measured.unit_utilisation;
  report["bottleneck"] = measured.bottleneck;
  report["warnings"] = measured.warnings;
}

}  // namespace pqcsim

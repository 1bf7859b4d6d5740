#include "sim/run/job.hpp"

#include <algorithm>

#include "sim/design/error.hpp"
#include "sim/hardware/unit.hpp"
#include "sim/run/rtl_level.hpp"
#include "sim/run/stopwatch.hpp"
#include "sim/run/transaction_level.hpp"

namespace pqcsim {
namespace {

const Operation& find_operation(const Declaration& declaration, const std::string& name) {
  std::vector<std::string> names;
  for (const Operation& operation : declaration.operations) {
    if (name.empty() || name == operation.name) return operation;
    names.push_back(operation.name);
  }
  throw unknown_name("operation", "operation", name, names);
}

void check_input_fields(const Operation& operation, const Json& input) {
  std::vector<std::string> names;
  for (const auto& field : operation.inputs) names.push_back(field.first);
  if (!input.is_object()) throw InputError("input: expected an object with " + join(names));
  for (const auto& entry : input.items()) {
    if (std::count(operation.ignored.begin(), operation.ignored.end(), entry.key()) > 0) continue;
    if (std::find(names.begin(), names.end(), entry.key()) == names.end()) {
      throw unknown_name("input." + entry.key(), "operand", entry.key(), names);
    }
  }
}

void check_required(const Declaration& declaration, const std::string& operation,
                    const Json& required, const Json& given) {
  for (const Param& param : declaration.params) {
    if (!required.contains(param.name) || !given.contains(param.name)) continue;
    if (param.parse(given[param.name]) == param.parse(required[param.name])) continue;
    throw InputError(text("params.", param.name, ": the operation ", operation, " needs ",
                          required[param.name], ", got ", given[param.name]));
  }
}

/// The watchdog's limit: well above any honest run, more so if chance has a say in its length.
std::uint64_t stall_patience(const Design& design, const Task& task) {
  const Events events = design.expected_events(task);
  double cycles = 0;
  for (const auto& phase : design.schedule(task, events)) cycles += phase.second;
  return 10'000 + static_cast<std::uint64_t>(cycles) * (events.empty() ? 2 : 64);
}

Json count_report(const Interface& interface, const std::vector<std::uint64_t>& phase_cycles) {
  Json phases = Json::object();
  Json io_phases = Json::object();
  std::uint64_t cycles = 0;
  std::uint64_t paper_cycles = 0;
  std::uint64_t io_cycles = 0;
  for (std::size_t index = 0; index < phase_cycles.size(); ++index) {
    const PhaseSpec& phase = interface.phases[index];
    const bool is_io = phase.counted == PhaseSpec::Counted::Io;
    (is_io ? io_phases : phases)[phase.name] = phase_cycles[index];
    (is_io ? io_cycles : cycles) += phase_cycles[index];
    if (phase.counted == PhaseSpec::Counted::Paper) paper_cycles += phase_cycles[index];
  }
  return {{"cycles", cycles},
          {"paper_cycles", paper_cycles},
          {"phases", phases},
          {"io_cycles", io_cycles},
          {"io_phases", io_phases}};
}

void add_measurement(const Measurement& measured, double mhz, Json& report) {
  report["cycles_per_operation"] = 1e6 * mhz / measured.ops_per_second;
  for (const auto& [name, value] : measured.figures) report["figures"][name] = value;
  report["unit_utilisation"] = measured.unit_utilisation;
  report["bottleneck"] = measured.bottleneck;
  report["warnings"] = measured.warnings;
}

}  // namespace

Job::Job(const std::string& design, const Json& params, const std::string& operation, Json input,
         std::uint64_t seed)
    : registered_(find_design(design)), given_input_(std::move(input)), seed_(seed) {
  const Operation& chosen = find_operation(registered_.declaration, operation);
  Json implied = registered_.design->required_params(chosen.name);
  check_required(registered_.declaration, chosen.name, implied, params);
  if (!given_input_.is_null()) {
    check_input_fields(chosen, given_input_);
    implied.update(registered_.design->implied_params(chosen.name, given_input_));
  }
  task_.operation = chosen.name;
  task_.params = resolve_params(registered_.declaration.params, params, implied);
  registered_.design->check(task_.params);
}

Task Job::task(std::vector<double> clock_mhz) const {
  constexpr double kDefaultMhz = 100;
  if (clock_mhz.empty())
    clock_mhz.assign(design().interface(task_.params).clocks.size(), kDefaultMhz);
  return {task_.params, task_.operation, std::move(clock_mhz)};
}

Json Job::params() const {
  Json shown = Json::object();
  for (const Param& param : registered_.declaration.params) {
    shown[param.name] = param.show(task_.params[param.name]);
  }
  return shown;
}

Json Job::fitted() const {
  Json names = Json::array();
  for (const Param& param : registered_.declaration.params) {
    const bool applies = !param.fitted_when || param.fitted_when(task_.params) != 0;
    if (!param.fitted_to.empty() && applies) names.push_back(param.name);
  }
  return names;
}

Json Job::input() const {
  if (!given_input_.is_null()) return given_input_;
  Random random(seed_);
  return design().random_input(task(), random);
}

Json Job::edge_inputs() const {
  Random random(seed_);
  return design().edge_inputs(task(), random);
}

Script Job::script(const Task& task) const { return script(task, input()); }

Script Job::script(const Task& task, const Json& operands) const {
  Script script;
  script.interface = design().interface(task.params);
  script.inputs = empty_traffic(script.interface.inputs);
  design().encode(task, operands, script.inputs);
  script.reply_packets = design().reply_packets(task, script.inputs);
  script.clock_mhz = task.clock_mhz;
  script.seed = seed_;
  script.patience = stall_patience(design(), task);
  return script;
}

Json Job::simulate(const RunOptions& options) const {
  const std::vector<std::string>& levels = registered_.declaration.levels;
  if (std::find(levels.begin(), levels.end(), options.level) == levels.end()) {
    throw unknown_name("level", "level", options.level, levels);
  }
  const Task timed = task(options.clock_mhz);
  const Interface interface = design().interface(timed.params);
  if (timed.clock_mhz.size() != interface.clocks.size()) {
    throw InputError("clock_mhz: expected one value for each of " + join(interface.clocks));
  }

  Outcome outcome;
  Json operands;
  Json utilisation;
  Json activity;
  std::optional<Measurement> measured;
  bool is_expected = false;
  if (options.level == "analytic") {
    if (!given_input_.is_null()) script(timed);
    const Stopwatch stopwatch;
    const Events events = design().expected_events(timed);
    outcome.phase_cycles = cycles_by_phase(interface, design().schedule(timed, events));
    outcome.host_seconds = stopwatch.seconds();
    is_expected = !events.empty();
  } else {
    operands = input();
    Script played = script(timed, operands);
    played.stall_percent = options.stall_percent;
    if (options.level == "transaction") {
      outcome = design().transact(timed, played);
      const Stopwatch stopwatch;
      measured = design().measure(timed, played);
      if (measured) outcome.host_seconds += stopwatch.seconds();
    } else if (options.level == "rtl") {
      outcome = run_rtl_level(options.rtl_library, played);
    } else {
      const auto build = [&] { return design().build(timed.params); };
      CycleOutcome run = run_cycle_level(build, played, options.observation);
      outcome = std::move(run.outcome);
      for (const UnitReport& unit : run.units) {
        utilisation[unit.name] = unit.utilisation;
        if (options.observation.activity) activity[unit.name] = unit.busy;
      }
    }
  }

  Json report = count_report(interface, outcome.phase_cycles);
  report["cycles_are_expected"] = is_expected;
  report["cycles_per_operation"] = design().cycles_per_operation(timed, report["cycles"]);
  report["figures"] = Json::object();
  for (const auto& [name, value] : design().figures(timed)) report["figures"][name] = value;
  report["output"] = options.level == "analytic" ? Json() : design().decode(timed, outcome.outputs);
  if (options.level != "analytic") design().complete_output(timed, operands, report["output"]);
  report["unit_utilisation"] = std::move(utilisation);
  if (measured) add_measurement(*measured, timed.clock_mhz[0], report);
  report["activity"] = std::move(activity);
  report["host_seconds"] = outcome.host_seconds - outcome.key_seconds;
  return report;
}

}  // namespace pqcsim

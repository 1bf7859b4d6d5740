#include "sim/run/job.hpp"

#include <algorithm>

#include "sim/design/error.hpp"
#include "sim/run/batch.hpp"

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

/// The watchdog's limit is well above any honest run, more so if chance has a say in its length.
void set_expectations(const Design& design, const Task& task, Script& script) {
  const Events events = design.expected_events(task);
  for (const auto& phase : design.schedule(task, events)) script.expected_cycles += phase.second;
  script.patience =
      10'000 + static_cast<std::uint64_t>(script.expected_cycles) * (events.empty() ? 2 : 64);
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
  set_expectations(design(), task, script);
  return script;
}

Json Job::simulate(const RunOptions& options) const {
  return std::move(simulate_batch({{this}}, options).front());
}

}  // namespace pqcsim

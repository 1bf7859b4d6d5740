#include "sim/run/cycle_level.hpp"

#include <cstring>
#include <exception>
#include <optional>

#include "sim/hardware/unit.hpp"
#include "sim/run/context.hpp"
#include "sim/run/stopwatch.hpp"
#include "sim/run/trace.hpp"

namespace pqcsim {
namespace {

/// The one SystemC process of a run. It steps the top through many edges per activation unless
/// something watches each of them.
class Stepper final : public sc_core::sc_module {
 public:
  Stepper(const sc_core::sc_module_name& name, Top& top, const Script& script,
          const Observation& observation)
      : sc_module(name),
        driver_(script, top),
        units_(top.units()),
        seen_busy_(units_.size()),
        records_activity_(observation.activity) {
    for (const Unit* unit : units_) {
      reports_.push_back({unit->name() + std::strlen(top.name()) + 1, 0, {}});
    }
    if (!observation.trace_path.empty()) {
      trace_.emplace(observation.trace_path, top, script.interface);
    }
    SC_METHOD(activate);
  }

  CycleOutcome finish() {
    if (failure_) std::rethrow_exception(failure_);
    for (std::size_t index = 0; index < units_.size(); ++index) {
      const double cycles = std::max<double>(1, driver_.cycles(units_[index]->domain()));
      reports_[index].utilisation = units_[index]->busy_cycles() / cycles;
    }
    return {std::move(driver_.outcome()), std::move(reports_)};
  }

 private:
  SC_HAS_PROCESS(Stepper);
  static constexpr int kEdgesPerActivation = 2048;

  void activate() {
    // SystemC would turn an exception into a report, losing its type.
    try {
      if (driver_.done()) return;
      poll_interrupt();
      next_trigger(sc_core::sc_time::from_value(trace_ ? step_traced() : step_many()));
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  /// Returns the picoseconds that have passed, as does `step_traced`.
  std::uint64_t step_many() {
    const std::uint64_t before = driver_.cycles();
    if (!records_activity_) driver_.run(kEdgesPerActivation);
    for (int edge = 0; records_activity_ && edge < kEdgesPerActivation && !driver_.done(); ++edge) {
      driver_.settle();
      take_edge();
    }
    return (driver_.cycles() - before) * driver_.period_picoseconds(0);
  }

  /// Shows a cycle's settled signals for its whole length, in two halves so that `clk_i` toggles.
  std::uint64_t step_traced() {
    if (!second_half_) driver_.settle();
    const std::uint64_t length = driver_.picoseconds_to_next_edge();
    trace_->clock = !second_half_ && (driver_.rising() & kMainDomain) != 0;
    trace_->sample();
    if (second_half_) take_edge();
    second_half_ = !second_half_;
    return length / 2;
  }

  void take_edge() {
    const std::uint64_t cycle = driver_.cycles();
    driver_.clock();
    for (std::size_t index = 0; records_activity_ && index < units_.size(); ++index) {
      if (units_[index]->busy_cycles() == seen_busy_[index]) continue;
      seen_busy_[index] = units_[index]->busy_cycles();
      auto& spans = reports_[index].busy;
      if (spans.empty() || spans.back()[1] < cycle) spans.push_back({cycle, cycle});
      spans.back()[1] = cycle + 1;
    }
  }

  Driver driver_;
  std::vector<Unit*> units_;
  std::vector<std::uint64_t> seen_busy_;
  std::vector<UnitReport> reports_;
  bool records_activity_;
  std::optional<Trace> trace_;
  bool second_half_ = false;
  std::exception_ptr failure_;
};

}  // namespace

CycleOutcome run_cycle_level(const std::function<std::unique_ptr<Top>()>& build,
                             const Script& script, const Observation& observation) {
  const Context context;
  const std::unique_ptr<Top> top = build();
  Stepper stepper("stepper", *top, script, observation);
  const Stopwatch stopwatch;
  sc_core::sc_start();
  CycleOutcome result = stepper.finish();
  result.outcome.host_seconds = stopwatch.seconds();
  return result;
}

}  // namespace pqcsim

#include "sim/run/rtl_level.hpp"

#include <dlfcn.h>

#include "sim/design/error.hpp"
#include "sim/run/context.hpp"
#include "sim/run/progress.hpp"
#include "sim/run/stopwatch.hpp"

namespace pqcsim {
namespace {

std::mutex verilator_mutex;

Outcome play(Hardware& hardware, const Script& script) {
  constexpr int kEdgesPerPoll = 256;
  Driver driver(script, hardware);
  const Stopwatch stopwatch;
  for (driver.run(kEdgesPerPoll); !driver.done(); driver.run(kEdgesPerPoll)) {
    report_progress(static_cast<double>(driver.cycles()), script.expected_cycles);
  }
  driver.outcome().host_seconds = stopwatch.seconds();
  return std::move(driver.outcome());
}

}  // namespace

RtlModel::RtlModel(const std::string& path) : lock_(verilator_mutex) {
  // Never closed: that runtime leaves thread-local destructors behind.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* factory = library != nullptr ? dlsym(library, "pqcsim_create_hardware") : nullptr;
  if (factory == nullptr) {
    throw SimulationError(text("cannot load the Verilator model (", dlerror(),
                               "); delete its folder to have it rebuilt"));
  }
  hardware_.reset(reinterpret_cast<Hardware* (*)()>(factory)());
}

Outcome run_rtl_level(const std::string& path, const Script& script) {
  const RtlModel model(path);
  return play(model.hardware(), script);
}

std::vector<Outcome> run_rtl_level(const std::string& path, const std::vector<Script>& scripts) {
  const RtlModel model(path);
  std::vector<Outcome> outcomes;
  outcomes.reserve(scripts.size());
  for (const Script& script : scripts) {
    outcomes.push_back(play(model.hardware(), script));
    poll_interrupt();
  }
  return outcomes;
}

}  // namespace pqcsim

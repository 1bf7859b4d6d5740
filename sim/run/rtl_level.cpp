#include "sim/run/rtl_level.hpp"

#include <dlfcn.h>
#include <memory>
#include <mutex>

#include "sim/design/error.hpp"
#include "sim/run/context.hpp"
#include "sim/run/stopwatch.hpp"

namespace pqcsim {

Outcome run_rtl_level(const std::string& path, const Script& script) {
  constexpr int kEdgesPerPoll = 256;
  // Each model has its own copy of Verilator's runtime, whose state is global.
  static std::mutex runtime_mutex;
  const std::lock_guard lock(runtime_mutex);

  // Never closed: that runtime leaves thread-local destructors behind.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* factory = library != nullptr ? dlsym(library, "pqcsim_create_hardware") : nullptr;
  if (factory == nullptr) {
    throw SimulationError(text("cannot load the Verilator model (", dlerror(),
                               "); delete its folder to have it rebuilt"));
  }
  const std::unique_ptr<Hardware> hardware(reinterpret_cast<Hardware* (*)()>(factory)());
  Driver driver(script, *hardware);
  const Stopwatch stopwatch;
  while (!driver.done()) {
    driver.run(kEdgesPerPoll);
    poll_interrupt();
  }
  driver.outcome().host_seconds = stopwatch.seconds();
  return std::move(driver.outcome());
}

}  // namespace pqcsim

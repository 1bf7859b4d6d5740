#include "sim/transaction/network.hpp"

#include <cmath>
#include <sysc/kernel/sc_dynamic_processes.h>

#include "sim/design/error.hpp"

namespace pqcsim {

EdgeClock::EdgeClock(double mhz, std::uint64_t first_edge)
    : period_(2 * std::llround(5e5 / mhz)), first_edge_(first_edge) {}

Network::Network(const sc_core::sc_module_name& name) : sc_module(name) {
  SC_METHOD(unwind);
  sensitive << stopped_;
  dont_initialize();
}

void Network::spawn(std::function<void()> body) {
  threads_.push_back(sc_core::sc_spawn([this, body = std::move(body)] {
    // SystemC would turn an exception into a report, losing its type.
    try {
      body();
    } catch (const sc_core::sc_unwind_exception&) {
      throw;
    } catch (...) {
      failure_ = std::current_exception();
      stop();
    }
  }));
}

void Network::unwind() {
  for (sc_core::sc_process_handle& thread : threads_) {
    if (!thread.terminated()) thread.kill();
  }
  threads_.clear();
  is_unwound_ = true;
}

void Network::run() {
  sc_core::sc_start();
  if (failure_) std::rethrow_exception(failure_);
  if (!is_unwound_) throw SimulationError("every unit waits for another: the network has stalled");
}

}  // namespace pqcsim

#include "sim/transaction/network.hpp"

#include <cmath>
#include <sysc/kernel/sc_dynamic_processes.h>

#include "sim/design/error.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <pthread.h>
#include <sanitizer/common_interface_defs.h>
#endif

namespace pqcsim {
namespace {

#ifdef __SANITIZE_ADDRESS__
// SystemC tells the address sanitizer when it switches to a thread's stack, but not when a thread
// ends, and it gives the main stack no bounds. So threads end only when they are killed, with none
// left to run, and the way back to the main stack is declared here.
constexpr bool kSanitizesStacks = true;

void declare_main_stack() {
  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  void* fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&fake_stack, bottom, size);
  __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}
#else
constexpr bool kSanitizesStacks = false;

void declare_main_stack() {}
#endif

}  // namespace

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
    if (kSanitizesStacks) sc_core::sc_get_current_process_handle().suspend();
  }));
}

void Network::unwind() {
  if (kSanitizesStacks) {
    for (sc_core::sc_process_handle& thread : threads_) thread.suspend();
  }
  for (sc_core::sc_process_handle& thread : threads_) {
    if (!thread.terminated()) thread.kill();
  }
  threads_.clear();
  is_unwound_ = true;
}

void Network::run() {
  sc_core::sc_start();
  const bool has_stalled = !is_unwound_;
  if (has_stalled) {
    stop();
    sc_core::sc_start();
  }
  declare_main_stack();
  if (failure_) std::rethrow_exception(failure_);
  if (has_stalled) throw SimulationError("every unit waits for another: the network has stalled");
}

}  // namespace pqcsim

#pragma once

#include <functional>
#include <memory>
#include <mutex>

namespace sc_core {
class sc_simcontext;
}

namespace pqcsim {

/// A fresh SystemC kernel for one run. The kernel's state is global, so this holds a lock.
/// Modules must be destroyed before their context.
class Context {
 public:
  Context();
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

 private:
  std::lock_guard<std::mutex> lock_;
  sc_core::sc_simcontext* outer_;
  sc_core::sc_simcontext* outer_default_;
  std::unique_ptr<sc_core::sc_simcontext> context_;
};

/// The release of the SystemC library in use.
const char* systemc_version();

/// Sets what `poll_interrupt` calls; the handler stops the run by throwing.
void set_interrupt_handler(std::function<void()> handler);
/// Long loops call this every millisecond or so, so that Ctrl-C is prompt.
void poll_interrupt();

}  // namespace pqcsim

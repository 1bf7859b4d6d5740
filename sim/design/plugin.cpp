#include "sim/design/plugin.hpp"

#include <dlfcn.h>
#include <systemc>

#include "sim/design/error.hpp"
#include "sim/design/loading.hpp"
#include "sim/design/registry.hpp"

namespace pqcsim {

std::vector<std::string> load_plugin(const std::string& path) {
  // Never closed: the registry keeps its objects.
  void* library = nullptr;
  auto designs = hold_registrations([&] { library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); });
  if (library == nullptr) throw InputError(dlerror());
  void* kernel_of = dlsym(library, "pqcsim_plugin_kernel");
  if (kernel_of == nullptr) throw InputError("it was not built with pqcsim_add_design");
  // With a second kernel, its modules would run zero cycles and report nothing.
  if (reinterpret_cast<const void* (*)()>(kernel_of)() != &sc_core::sc_curr_simcontext) {
    throw InputError("it has a SystemC kernel of its own; link it to pqcsim::pqcsim alone");
  }
  if (designs.empty()) throw InputError("it registers no design");

  std::vector<std::string> names;
  for (const auto& design : designs) {
    try {
      check_declaration(design->declare(), names);
      names.push_back(design->declare().name);
    } catch (const std::exception& error) {
      throw InputError(error.what());
    }
  }
  for (auto& design : designs) register_design(std::move(design));
  return names;
}

}  // namespace pqcsim

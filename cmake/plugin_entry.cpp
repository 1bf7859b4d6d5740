// Compiled into every plug-in, so that the loader can see which SystemC kernel it is linked to.
#include <systemc>

extern "C" __attribute__((visibility("default"))) const void* pqcsim_plugin_kernel() {
  return &sc_core::sc_curr_simcontext;
}

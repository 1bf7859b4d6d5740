#include "sim/math/dispatch.hpp"

#include <atomic>
#include <cstdlib>

namespace pqcsim {
namespace {

bool processor_has_avx2() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("pclmul");
#else
  return false;
#endif
}

std::atomic<bool> avx2_chosen{processor_has_avx2() && std::getenv("PQCSIM_PORTABLE") == nullptr};

}  // namespace

bool use_avx2() { return avx2_chosen.load(std::memory_order_relaxed); }

void force_portable(bool portable) { avx2_chosen = !portable && processor_has_avx2(); }

}  // namespace pqcsim

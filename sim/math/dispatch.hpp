#pragma once

namespace pqcsim {

/// Whether kernels take their AVX2 and carry-less multiply path: the processor has both, and
/// neither `force_portable` nor the variable PQCSIM_PORTABLE forbids it.
bool use_avx2();
void force_portable(bool portable);

#if defined(__x86_64__)
template <auto Kernel, class... Args>
[[gnu::target("avx2,bmi2,pclmul"), gnu::flatten]] auto with_avx2(Args... args) {
  return Kernel(args...);
}
#endif

/// Calls `Kernel`, a plain loop, as compiled for the best instruction set at hand.
template <auto Kernel, class... Args>
auto vectorised(Args... args) {
#if defined(__x86_64__)
  if (use_avx2()) return with_avx2<Kernel>(args...);
#endif
  return Kernel(args...);
}

}  // namespace pqcsim

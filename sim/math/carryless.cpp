#include "sim/math/carryless.hpp"

#if defined(__x86_64__)
#include <emmintrin.h>
#include <wmmintrin.h>
#endif

#include "sim/math/dispatch.hpp"

namespace pqcsim {
namespace {

#if defined(__x86_64__)
/// Column by column, so that a column's sum stays in a register.
[[gnu::target("pclmul")]] void add_product_pclmul(Limb* product, const Limb* a, std::size_t a_limbs,
                                                  const Limb* b, std::size_t b_limbs) {
  for (std::size_t column = 0; column + 1 < a_limbs + b_limbs; ++column) {
    __m128i sum = _mm_setzero_si128();
    const std::size_t end = std::min(column + 1, a_limbs);
    for (std::size_t i = column < b_limbs ? 0 : column + 1 - b_limbs; i < end; ++i) {
      sum ^= _mm_clmulepi64_si128(_mm_cvtsi64_si128(a[i]), _mm_cvtsi64_si128(b[column - i]), 0);
    }
    product[column] ^= sum[0];
    product[column + 1] ^= sum[1];
  }
}
#endif

void add_product_portable(Limb* product, const Limb* a, std::size_t a_limbs, const Limb* b,
                          std::size_t b_limbs) {
  for (std::size_t i = 0; i < a_limbs; ++i) {
    for (Limb rest = a[i]; rest != 0; rest &= rest - 1) {
      const int bit = __builtin_ctzll(rest);
      for (std::size_t j = 0; j < b_limbs; ++j) {
        product[i + j] ^= b[j] << bit;
        product[i + j + 1] ^= (b[j] >> 1) >> (kLimbBits - 1 - bit);
      }
    }
  }
}

}  // namespace

void add_carryless_product(Limb* product, const Limb* a, std::size_t a_limbs, const Limb* b,
                           std::size_t b_limbs) {
#if defined(__x86_64__)
  if (use_avx2()) return add_product_pclmul(product, a, a_limbs, b, b_limbs);
#endif
  add_product_portable(product, a, a_limbs, b, b_limbs);
}

}  // namespace pqcsim

#pragma once

#include <cstddef>

#include "sim/math/bits.hpp"

namespace pqcsim {

/// product ^= a * b in GF(2)[x]. The product has `a_limbs + b_limbs` limbs. Uses the processor's
/// carry-less multiply instruction if it has one.
void add_carryless_product(Limb* product, const Limb* a, std::size_t a_limbs, const Limb* b,
                           std::size_t b_limbs);

}  // namespace pqcsim

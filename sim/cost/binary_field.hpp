#pragma once

#include "sim/cost/bill.hpp"

namespace pqcsim {

/// Bills one pqc_gf_mul for the field of `polynomial`.
void add_gf_mul(Bill::UnitCost unit, unsigned polynomial);
/// The LUTs between its input `b_i` and the product. The matrix adds one for `a_i`.
inline constexpr int kGfMulLevels = 2;

}  // namespace pqcsim

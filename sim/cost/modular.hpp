#pragma once

#include <cstdint>
#include <string>

#include "sim/cost/bill.hpp"

// The area and delay of the shared modular arithmetic in sim/rtl.
namespace pqcsim {

/// The parameters of a pqc_mod_mul.
struct ModMul {
  std::int64_t q;
  int latency;
  bool in_dsp;
};

void add_mod_mul(Bill::UnitCost unit, const ModMul& multiplier);
/// Lists a path for each pipeline stage. `entry` is the path up to the operands.
void add_mod_mul_paths(Bill& bill, const Path& entry, const ModMul& multiplier);
void add_mod_sub(Bill::UnitCost unit, std::int64_t q);

}  // namespace pqcsim

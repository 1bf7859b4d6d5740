#pragma once

#include <string>
#include <vector>

#include "models/keccak/shake/shape.hpp"
#include "sim/cost/bill.hpp"

// The area, delay and sources of the units that other designs build in.
namespace pqcsim::keccak::shake {

/// `block_bits` of the block can be other than zero: the rate, unless BlockMask leaves some out.
void add_permutation(Bill::UnitCost unit, int block_bits, int rounds_per_cycle);
void add_permutation_path(Bill& bill, int rounds_per_cycle, int domain = 0);
/// A hasher without its permutation.
void add_hasher(Bill::UnitCost unit, const Shape& shape);
void add_hasher_paths(Bill& bill, const Shape& shape);

/// In compile order.
std::vector<std::string> permutation_sources();
/// These include the permutation's, pqc_pkg, pqc_mux4 and pqc_select.
std::vector<std::string> hasher_sources();

}  // namespace pqcsim::keccak::shake

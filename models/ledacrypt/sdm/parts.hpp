#pragma once

#include "models/ledacrypt/sdm/shape.hpp"
#include "sim/design/design.hpp"

// The sparse multiplier as a part, for its own design and for those built on it.
namespace pqcsim::ledacrypt::sdm {

Param cores_param();
Param depth_param();
std::vector<PhaseSpec> phases();
/// The phases of `products` multiply commands with `rounds` rounds between them.
Schedule multiply_schedule(const Shape& shape, double products, double rounds);
std::unique_ptr<Top> build_top(const char* name, const Shape& shape);
std::vector<std::string> rtl_files();
void add_cost(Bill& bill, const Shape& shape);

}  // namespace pqcsim::ledacrypt::sdm

#pragma once

#include <string>
#include <vector>

#include "models/glp/polymul/shape.hpp"
#include "sim/cost/bill.hpp"

namespace pqcsim::glp::polymul {

void add_multiplier(Bill::UnitCost unit, const Shape& shape);
void add_multiplier_paths(Bill& bill, const Shape& shape, int domain = 0);
/// In compile order, from pqc_pkg on.
std::vector<std::string> multiplier_sources();

}  // namespace pqcsim::glp::polymul

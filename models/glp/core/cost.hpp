#pragma once

#include "models/glp/core/shape.hpp"
#include "sim/cost/bill.hpp"

namespace pqcsim::glp::core {

void add_cost(Bill& bill, const Shape& shape);

}  // namespace pqcsim::glp::core

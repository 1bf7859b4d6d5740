#pragma once

#include "models/rainbow/core/shape.hpp"
#include "sim/cost/bill.hpp"

namespace pqcsim::rainbow::core {

void add_cost(Bill& bill, const Shape& shape);

}  // namespace pqcsim::rainbow::core

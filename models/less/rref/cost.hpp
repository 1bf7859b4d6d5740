#pragma once

#include "models/less/rref/shape.hpp"
#include "sim/cost/bill.hpp"

namespace pqcsim::less::rref {

void add_cost(Bill& bill, const Shape& shape);

}  // namespace pqcsim::less::rref

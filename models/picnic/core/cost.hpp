#pragma once

#include "models/picnic/core/shape.hpp"
#include "sim/cost/bill.hpp"

namespace pqcsim::picnic::core {

void add_cost(Bill& bill, const Shape& shape);

}  // namespace pqcsim::picnic::core

#pragma once

#include <string>

#include "models/picnic/lowmc/shape.hpp"
#include "sim/cost/bill.hpp"

namespace pqcsim::picnic::lowmc {

/// The matrices for `shares` blocks at a time, which read the same tables. Unit names start with
/// `prefix`. The paths have `levels_before` LUTs between a register and the linear layer.
void add_layers(Bill& bill, const Shape& shape, const std::string& prefix, int shares,
                int levels_before);
void add_cost(Bill& bill, const Shape& shape);

}  // namespace pqcsim::picnic::lowmc

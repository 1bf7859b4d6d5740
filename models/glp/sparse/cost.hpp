#pragma once

#include "models/glp/sparse/shape.hpp"
#include "sim/cost/bill.hpp"

namespace pqcsim::glp::sparse {

void add_sparse_multiplier(Bill::UnitCost unit, const Shape& shape);
void add_sparse_multiplier_paths(Bill& bill, const Shape& shape);

}  // namespace pqcsim::glp::sparse

#pragma once

#include "models/ledacrypt/sdm/shape.hpp"
#include "sim/cost/bill.hpp"

namespace pqcsim::ledacrypt::sdm {

void add_cost(Bill& bill, const Shape& shape);

}  // namespace pqcsim::ledacrypt::sdm

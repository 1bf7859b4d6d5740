#pragma once

#include "models/ledacrypt/ddm/shape.hpp"
#include "sim/design/design.hpp"

// The dense multiplier as a part, for its own design and for those built on it.
namespace pqcsim::ledacrypt::ddm {

Param multipliers_param();
Param levels_param();
void check_knobs(const Params& params);
std::vector<PhaseSpec> phases();
/// The phases of `count` multiply commands.
Schedule multiply_schedule(const Shape& shape, double count);
std::unique_ptr<Top> build_top(const char* name, const Shape& shape);
std::vector<std::string> rtl_files();
void add_cost(Bill& bill, const Shape& shape);

}  // namespace pqcsim::ledacrypt::ddm

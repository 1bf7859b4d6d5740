#include "models/glp/polymul/shape.hpp"

#include "models/glp/ring.hpp"
#include "sim/design/checks.hpp"

namespace pqcsim::glp::polymul {

Param declare_lanes() {
  return Param::integer("lanes", 1, 1024, 1,
                        "Multiply-accumulate lanes of a multiplier; a power of two up to n")
      .knob();
}

Param declare_pipeline_depth() {
  return Param::integer("pipeline_depth", 4, 48, 23,
                        "Stages from a multiplier's operand addresses to its result")
      .in_units("cycles")
      .knob();
}

void check_multiplier(const Params& params) {
  check_ring(params);
  require_up_to(params, "lanes", 1, "n");
  require_power_of_two(params, "lanes");
}

}  // namespace pqcsim::glp::polymul

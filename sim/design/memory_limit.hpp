#pragma once

#include <string>
#include <vector>

#include "sim/design/params.hpp"

namespace pqcsim {

/// Refuses parameters that are each in range, if together they make `what` take over 4 GiB. A
/// design calls it just before it would allocate, so a level that needs no `what` still runs.
void require_memory(double bytes, const std::string& what, const Params& params,
                    const std::vector<std::string>& names);

}  // namespace pqcsim

#pragma once

#include <cstdint>
#include <string>

#include "sim/design/params.hpp"

// Conditions on a parameter that its range cannot state. Each throws an InputError.
namespace pqcsim {

/// The error names the powers of two on either side of the value.
void require_power_of_two(const Params& params, const std::string& name);
/// `name`, whose range starts at `least`, may not exceed the parameter `bound`.
void require_up_to(const Params& params, const std::string& name, std::int64_t least,
                   const std::string& bound);

}  // namespace pqcsim

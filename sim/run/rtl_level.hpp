#pragma once

#include <string>

#include "sim/run/driver.hpp"

namespace pqcsim {

/// Plays `script` against the Verilator model in the shared library at `path`.
Outcome run_rtl_level(const std::string& path, const Script& script);

}  // namespace pqcsim

#pragma once

#include <string>
#include <vector>

namespace pqcsim {

/// Loads a library that `pqcsim_add_design` has built, registers its designs and returns their
/// names. Throws an InputError, and registers nothing, if it cannot be used.
std::vector<std::string> load_plugin(const std::string& path);

}  // namespace pqcsim

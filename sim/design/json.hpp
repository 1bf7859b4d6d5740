#pragma once

#include <nlohmann/json_fwd.hpp>

namespace pqcsim {

/// Keeps keys in the order written, so phases and parameters print as declared.
using Json = nlohmann::ordered_json;

}  // namespace pqcsim

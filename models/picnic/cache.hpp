#pragma once

#include "sim/math/cache.hpp"

namespace pqcsim::picnic {

using pqcsim::Cache;

}  // namespace pqcsim::picnic

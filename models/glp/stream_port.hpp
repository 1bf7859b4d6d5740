#pragma once

#include "sim/hardware/stream_port.hpp"

namespace pqcsim::glp {

using pqcsim::StreamPort;

}  // namespace pqcsim::glp

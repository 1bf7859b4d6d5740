#pragma once

#include <functional>
#include <memory>

#include "sim/axi/framing.hpp"

namespace pqcsim {
class Top;
}

namespace pqcsim::axi {

/// The cycle model of the top that `build_core` makes, behind the ports of `wrap_interface`.
std::unique_ptr<Top> build_wrapper(const Shape& shape, const Interface& core,
                                   const std::function<std::unique_ptr<Top>()>& build_core);

}  // namespace pqcsim::axi

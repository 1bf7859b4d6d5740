#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "sim/design/error.hpp"
#include "sim/design/interface.hpp"

namespace pqcsim {

class Hardware;
class Top;

/// The first difference between the ports of a cycle model and those of its RTL.
struct Divergence : SimulationError {
  Divergence(std::uint64_t cycle, std::string port, std::string model, std::string rtl,
             std::string phase);

  std::uint64_t cycle;  ///< of `clk_i`, from 0 after the latest reset
  std::string port;
  std::string model;
  std::string rtl;
  std::string phase;  ///< the model's
};

/// A top that gives the same inputs to a cycle model and to `rtl`, and throws a Divergence when
/// their outputs differ. `data` and `last` count only while `valid` is high.
std::unique_ptr<Top> build_lock_step(const Interface& interface, Hardware& rtl,
                                     const std::function<std::unique_ptr<Top>()>& build_model);

}  // namespace pqcsim

#pragma once

#include <vector>

#include "models/ledacrypt/sdm/controller.hpp"
#include "sim/hardware/ram.hpp"

namespace pqcsim::ledacrypt::sdm {

/// The sparse operand, in one bank per core, so that a round's positions take a single read.
class PositionMemory final : public Unit {
 public:
  PositionMemory(const sc_core::sc_module_name& name, const Shape& shape);

  int position(int core) const { return banks_[core].read_data(); }

  void commit(const Controller& controller, const Limb* input);
  void reset_registers() override {}
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  std::vector<Ram<int>> banks_;
};

}  // namespace pqcsim::ledacrypt::sdm

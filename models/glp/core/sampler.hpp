#pragma once

#include "models/glp/core/divider.hpp"
#include "models/glp/core/wires.hpp"
#include "models/keccak/shake/permutation.hpp"

namespace pqcsim::glp::core {

/// glp_sampler: draws y1 and then y2 from SHAKE256 of the seed and its counter, a byte a cycle.
class Sampler final : public Unit {
 public:
  Sampler(const sc_core::sc_module_name& name, const Shape& shape);

  bool active() const { return active_; }
  bool writes() const { return divider_.valid() && divider_.quotient() < scheme_.draw_multiples; }
  /// From 0 to 2n - 1: y2 follows y1.
  int count() const { return count_; }
  std::int32_t value() const { return divider_.remainder() - scheme_.k; }
  bool finishes() const { return count_ == 2 * scheme_.n - 1 && writes(); }

  /// `restart` abandons the work in hand and loads the counter.
  void commit(bool restart, bool start, const Seed& seed);
  void reset_registers() override;
  void probe(Probes& probes) const override;
  int domain() const override { return kFrontDomain; }

 private:
  void draw(const Seed& seed);

  const Scheme scheme_;
  keccak::shake::Permutation permutation_;
  Divider<bool> divider_;
  std::uint64_t counter_ = 0;
  bool active_ = false;
  bool squeezing_ = false;
  int byte_index_ = 0;
  int third_ = 0;
  std::int32_t draw_ = 0;
  bool draw_valid_ = false;
  int count_ = 0;
};

}  // namespace pqcsim::glp::core

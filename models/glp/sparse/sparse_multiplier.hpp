#pragma once

#include <array>
#include <vector>

#include "models/glp/sparse/shape.hpp"
#include "models/glp/sparse_product.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::glp::sparse {

/// glp_sparse_multiplier: y + s*c column by column (Comba), `lanes` terms of c in each cycle.
/// It runs from `start` until `stop`; its user decides which column is the last.
class SparseMultiplier final : public Unit {
 public:
  using Values = std::array<std::int32_t, Shape::kMostWays>;

  SparseMultiplier(const sc_core::sc_module_name& name, const Shape& shape);

  bool active() const { return active_; }
  /// The terms wanted in this cycle are those from `step() * lanes` on.
  int step() const { return step_; }
  /// The coefficient of y wanted in the next cycle.
  int column() const { return column_; }

  bool z_valid() const { return z_valid_; }
  int z_column() const { return z_column_; }
  const Values& z() const { return z_; }
  bool in_range() const {
    return std::abs(z_[0]) <= shape_.bound() && std::abs(z_[1]) <= shape_.bound();
  }

  /// Part of an edge: a write to every lane's copy of the secrets.
  void write_secret(int index, const Values& secret) { secrets_[index] = secret; }
  void commit(bool start, bool stop, const Term* terms, const Values& y);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  const int last_step_;
  std::vector<Values> secrets_;
  bool active_ = false;
  int step_ = 0;
  int column_ = 0;
  Values fetched_sum_{};  ///< stands for the lanes' read registers and signs
  bool fetched_first_ = false;
  bool fetched_last_ = false;
  Values z_{};
  bool z_valid_ = false;
  int z_column_ = 0;
};

}  // namespace pqcsim::glp::sparse

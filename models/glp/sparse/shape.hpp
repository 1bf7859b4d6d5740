#pragma once

#include "sim/math/bits.hpp"

namespace pqcsim::glp::sparse {

/// The parameters of a glp_sparse_multiplier.
struct Shape {
  static constexpr int kMostWays = 2;
  /// Cycles from a column's last terms to its sum.
  static constexpr int kLatency = 2;

  int n;
  int k;
  int weight;
  int lanes;
  int ways;  ///< secrets multiplied side by side

  int steps() const { return ceil_div(weight, lanes); }
  int bound() const { return k - weight; }
  int y_bits() const { return count_bits(k) + 1; }
  int z_bits() const { return y_bits() + 1; }
  /// The chance that one coefficient of y + s*c is in range, whatever s*c is.
  double pass_chance() const { return (2.0 * bound() + 1) / (2.0 * k + 1); }
};

}  // namespace pqcsim::glp::sparse

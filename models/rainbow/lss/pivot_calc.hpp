#pragma once

#include <vector>

#include "models/rainbow/lss/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::rainbow {

/// Chooses each column's pivot: the lowest row that has not been a pivot and is non-zero there.
class PivotCalc final : public Unit {
 public:
  PivotCalc(const sc_core::sc_module_name& name, const SolverShape& shape)
      : Unit(name), shape_(shape), en_(shape.n), pi_seq_(shape.n) {}

  int pj() const { return pj_; }
  bool last_column() const { return pj_ == shape_.n - 1; }
  bool found() const { return pi_ < shape_.n; }
  int pi() const { return pi_; }
  bool valid() const { return valid_; }
  const std::vector<int>& pi_seq() const { return pi_seq_; }

  void evaluate(const FieldMatrix& matrix);
  /// `step` ends the column's iteration.
  void commit(bool solving, bool step);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const SolverShape shape_;
  std::vector<std::uint8_t> en_;
  std::vector<int> pi_seq_;
  int pj_ = 0;
  int pi_ = 0;
  bool valid_ = false;
};

}  // namespace pqcsim::rainbow

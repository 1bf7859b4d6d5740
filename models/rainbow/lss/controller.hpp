#pragma once

#include "models/rainbow/lss/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::rainbow::lss {

/// Steps the solver through one operation, which the top bit of the matrix words chooses.
class Controller final : public Unit {
 public:
  /// Also the values of `phase_o`.
  enum State : unsigned { kLoad, kLoadAux, kSolve, kMultiply, kUnload };

  Controller(const sc_core::sc_module_name& name, const SolverShape& shape)
      : Unit(name), shape_(shape) {}

  State state() const { return state_; }
  int row() const { return row_; }
  int slot() const { return slot_; }
  bool multiplies() const { return multiplies_; }
  bool result_last() const { return !multiplies_ || last_row(); }

  void commit(const Stream& matrix, const Stream& result, bool solver_on_last_step);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  bool last_row() const { return row_ == shape_.n - 1; }
  void step_row() { row_ = last_row() ? 0 : row_ + 1; }

  const SolverShape shape_;
  State state_ = kLoad;
  int row_ = 0;
  int slot_ = 0;  ///< the row of PEs that the next word of the second matrix is for
  bool multiplies_ = false;
};

}  // namespace pqcsim::rainbow::lss

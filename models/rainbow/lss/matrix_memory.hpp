#pragma once

#include "models/rainbow/lss/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::rainbow {

/// The n x (n+1) matrix, in registers. The PEs write whole rows of it in place.
class MatrixMemory final : public Unit {
 public:
  MatrixMemory(const sc_core::sc_module_name& name, const SolverShape& shape)
      : Unit(name), shape_(shape), matrix_(shape.n, shape.columns) {}

  const FieldMatrix& matrix() const { return matrix_; }
  /// For the PE array's edge.
  FieldMatrix& matrix() { return matrix_; }

  /// `row`, unless null, is loaded at `index`.
  void commit(const Element* row, int index, bool array_writes);
  void reset_registers() override {}
  void probe(Probes& probes) const override;

 private:
  const SolverShape shape_;
  FieldMatrix matrix_;
};

}  // namespace pqcsim::rainbow

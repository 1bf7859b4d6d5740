#pragma once

#include "models/rainbow/lss/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::rainbow {

/// The inverter and the normalising multipliers: the pivot row divided by its pivot.
class Normaliser final : public Unit {
 public:
  Normaliser(const sc_core::sc_module_name& name, const SolverShape& shape)
      : Unit(name),
        shape_(shape),
        field_(shape.field()),
        normalised_(BinaryField::padded(shape.columns)) {}

  const Element* normalised() const { return normalised_.data(); }

  void evaluate(const Element* pivot_row, int column);
  void commit(bool solving) { count_busy(solving); }
  void reset_registers() override {}
  void probe(Probes& probes) const override;

 private:
  const SolverShape shape_;
  const BinaryField& field_;
  Element pivot_ = 0;
  Element inverse_ = 0;
  Elements normalised_;
};

}  // namespace pqcsim::rainbow

#pragma once

#include "models/rainbow/lss/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::rainbow {

/// The `rows` x (n+1) processing elements. In pass p they serve the matrix rows from p * `rows`.
class PeArray final : public Unit {
 public:
  PeArray(const sc_core::sc_module_name& name, const SolverShape& shape)
      : Unit(name),
        shape_(shape),
        field_(shape.field()),
        products_(BinaryField::padded(shape.columns)) {}

  bool last_pass() const { return pass_ == shape_.passes - 1; }

  /// Clears `column` in the pass's rows; the pivot row becomes `normalised`.
  void eliminate(FieldMatrix& matrix, int column, int pivot_row, const Element* normalised) const;
  /// Multiplies the pass's rows, entry by entry, with those of `aux`.
  void store_products(FieldMatrix& matrix, const FieldMatrix& aux);
  /// The bank of multipliers on `lanes` operands from outside.
  void multiply(Element* products, const Element* mat, const Element* aux, int lanes) const {
    field_.multiply_each(products, mat, aux, lanes);
  }

  void commit(bool ends_pass, bool multiplies);
  void reset_registers() override { pass_ = 0; }
  void probe(Probes& probes) const override;

 private:
  int first_row() const { return pass_ * shape_.rows; }
  int end_row() const { return std::min(first_row() + shape_.rows, shape_.n); }

  const SolverShape shape_;
  const BinaryField& field_;
  Elements products_;
  int pass_ = 0;
};

}  // namespace pqcsim::rainbow

#pragma once

#include "models/rainbow/core/controller.hpp"

namespace pqcsim::rainbow::core {

/// Adds up the bank's products. In the scan stage a running XOR crosses the line and leaves a mark
/// where each sum ends; in the store stage, after a block's last line, neighbouring marks give the
/// sums.
class PolyC final : public Unit {
 public:
  PolyC(const sc_core::sc_module_name& name, const Shape& shape);

  /// The finished row of the matrix, if the store stage has one.
  const Element* matrix_row();
  int matrix_row_index() const { return store_.polynomial; }
  /// The signature, or after a verification the public map's value. ORs it into `words`.
  void pack_result(bool verifies, Limb* words) const;

  /// Takes the bank's products for `step`; `products` gets the old register's storage in return.
  void commit(const Step& step, Elements& products);
  void reset_registers() override { scan_ = store_ = {}; }
  void probe(Probes& probes) const override;

 private:
  bool stores() const { return store_.uses_key_line() && store_.last_line; }
  Element sum(int index) const { return marks_[index] ^ (index == 0 ? 0 : marks_[index - 1]); }
  void scan();
  void store();

  const Shape shape_;
  Elements products_;
  Step scan_;
  Element carry_ = 0;
  Elements marks_;
  Step store_;
  Elements y_;
  Elements row_;
};

}  // namespace pqcsim::rainbow::core

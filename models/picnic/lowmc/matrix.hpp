#pragma once

#include "models/picnic/lowmc/tables.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::picnic::lowmc {

template <class Vector>
void probe_bits(Probes& probes, const std::string& name, const Vector& bits, int width) {
  probes.add_wide(name, width,
                  [&bits, width](Limb* out) { copy_bits(out, 0, bits.data(), 0, width); });
}

/// lowmc_matrix: one of a list of constant matrices times a vector, over `passes` cycles.
template <class Vector>
class BasicMatrix final : public Unit {
 public:
  BasicMatrix(const sc_core::sc_module_name& name, const Tables::List& matrices, int passes)
      : Unit(name), matrices_(matrices), passes_(passes) {}

  /// Takes one pass. The product is whole in the last.
  const Vector& multiply(int index, int pass, const Vector& vector);
  void commit() {
    count_busy(used_);
    used_ = false;
  }
  void reset_registers() override {}
  void probe(Probes& probes) const override {
    probe_bits(probes, "product", product_, matrices_.front().by_row.rows());
  }

 private:
  const Tables::List& matrices_;
  const int passes_;
  Vector product_{};  ///< the RTL shifts rows through it; here each goes straight to its place
  bool used_ = false;
};

using Matrix = BasicMatrix<Bits>;

}  // namespace pqcsim::picnic::lowmc

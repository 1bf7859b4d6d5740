#pragma once

#include <vector>

#include "models/lattice/ntt/banks.hpp"
#include "sim/math/ntt.hpp"

namespace pqcsim::lattice::ntt {

/// Every lattice_ntt_butterfly, and the twiddle ROM. A step's results are worked out as it enters
/// and then wait in the pipeline.
class Butterflies final : public Unit {
 public:
  Butterflies(const sc_core::sc_module_name& name, const Shape& shape, int domain);

  Window& operands() { return operands_.input(); }
  /// In the write stage.
  const Window& results() const { return results_[shape_.depth - 1]; }

  void commit(const Step& step);
  void reset_registers() override {}
  void probe(Probes& probes) const override;
  int domain() const override { return domain_; }

 private:
  const Shape shape_;
  const int domain_;
  const Barrett modulus_;
  const std::vector<std::uint32_t> twiddles_;
  DelayLine<Window> operands_;
  DelayLine<Window> results_;
};

}  // namespace pqcsim::lattice::ntt

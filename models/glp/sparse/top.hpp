#pragma once

#include "models/glp/sparse/controller.hpp"
#include "models/glp/stream_port.hpp"
#include "sim/hardware/ram.hpp"

namespace pqcsim::glp::sparse {

/// An input word holds s and c as two-bit signed numbers, and y above them.
inline constexpr int kTernaryBits = 2;

class SparseTop final : public Top {
 public:
  SparseTop(const sc_core::sc_module_name& name, const Shape& shape, bool early_abort);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  void load(Limb word);

  const Shape shape_;
  StreamPort port_;
  Controller controller_;
  SparseMultiplier multiplier_;
  Ram<std::int32_t> columns_;  ///< y, which z replaces
  Limb result_word_ = 0;
};

}  // namespace pqcsim::glp::sparse

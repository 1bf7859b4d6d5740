#pragma once

#include "models/glp/polymul/multiplier.hpp"
#include "models/glp/stream_port.hpp"

namespace pqcsim::glp::polymul {

class PolymulTop final : public Top {
 public:
  PolymulTop(const sc_core::sc_module_name& name, const Shape& shape);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  enum Phase { kLoad, kAdd, kMultiply, kDrain, kUnload };

  const Shape shape_;
  StreamPort port_;
  Multiplier multiplier_;
  Limb result_word_ = 0;
};

}  // namespace pqcsim::glp::polymul

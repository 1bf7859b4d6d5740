#pragma once

#include "models/glp/core/engine.hpp"
#include "models/glp/core/ports.hpp"

namespace pqcsim::glp::core {

class CoreTop final : public Top {
 public:
  CoreTop(const sc_core::sc_module_name& name, const Shape& shape);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  const Shape shape_;
  Ports ports_;
  std::vector<std::unique_ptr<Engine>> engines_;
  int addressed_ = 0;
  std::vector<Limb> reply_word_;
};

}  // namespace pqcsim::glp::core

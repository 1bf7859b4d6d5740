#pragma once

#include "models/rainbow/core/post_processor.hpp"
#include "models/rainbow/core/scheduler.hpp"

namespace pqcsim::rainbow::core {

class CoreTop final : public Top {
 public:
  CoreTop(const sc_core::sc_module_name& name, const Shape& shape);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  PreProcessor pre_processor_;
  Controller controller_;
  KeyMemory key_memory_;
  Scheduler scheduler_;
  Solver solver_;
  PolyC poly_c_;
  PostProcessor post_processor_;
  Elements products_;
};

}  // namespace pqcsim::rainbow::core

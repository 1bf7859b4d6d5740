#pragma once

#include "models/picnic/core/controller.hpp"

namespace pqcsim::picnic::core {

class CoreTop final : public Top {
 public:
  CoreTop(const sc_core::sc_module_name& name, const Shape& shape)
      : Top(name), controller_("controller", shape), units_(shape) {}

  void evaluate(Domains /*domains*/) override { controller_.evaluate(pins, units_); }
  void commit(Domains /*domains*/) override { controller_.commit(pins, units_); }

 private:
  Controller controller_;
  Units units_;
};

}  // namespace pqcsim::picnic::core

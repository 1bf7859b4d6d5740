#pragma once

#include "models/glp/core/engine.hpp"

namespace pqcsim::glp::core {

/// The registers of glp_core itself: which engine each stream is joined to, and the synchroniser
/// of the front ends' reset.
class Ports final : public Unit {
 public:
  Ports(const sc_core::sc_module_name& name, int engines) : Unit(name), engines_(engines) {}

  void reset_registers() override;
  void probe(Probes& probes) const override;
  void count(bool busy) { count_busy(busy); }

  bool in_packet = false;
  int target = 0;
  int owner = 0;
  unsigned front_reset = 0;  ///< two flip-flops that fill with ones

 private:
  const int engines_;
};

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

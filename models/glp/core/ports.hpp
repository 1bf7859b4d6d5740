#pragma once

#include "models/glp/core/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::glp::core {

/// The registers of glp_core itself: which engine each stream is joined to, and the synchroniser
/// of the front ends' reset.
class Ports final : public Unit {
 public:
  Ports(const sc_core::sc_module_name& name, int engines) : Unit(name), engines_(engines) {}

  /// The engine that the request on offer is for.
  int addressed(const Stream& request) const;
  int target() const { return target_; }
  int owner() const { return owner_; }
  /// Those of `domains` that are out of reset.
  Domains running(Domains domains) const {
    return front_edges_ == kFrontResetEdges ? domains : domains & kMainDomain;
  }

  /// `lowest_valid` is the lowest engine with a reply word, or the owner if none has one.
  void commit(Domains domains, const Stream& request, const Stream& reply, int lowest_valid);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const int engines_;
  bool in_packet_ = false;
  int target_ = 0;
  int owner_ = 0;
  int front_edges_ = 0;
};

}  // namespace pqcsim::glp::core

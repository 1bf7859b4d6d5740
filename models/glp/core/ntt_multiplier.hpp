#pragma once

#include "models/glp/core/shape.hpp"
#include "models/glp/polymul/multiplier.hpp"
#include "models/lattice/ntt/transformer.hpp"

namespace pqcsim::glp::core {

/// glp_ntt_multiplier: a * y1 + y2 by the NTT, behind the schoolbook multiplier's ports.
/// The transform of a is kept until a is written again.
class NttMultiplier final : public Unit {
 public:
  using Stage = polymul::Multiplier::Stage;
  using Request = polymul::Multiplier::Request;

  NttMultiplier(const sc_core::sc_module_name& name, const Shape& shape);

  Stage stage() const { return stage_; }
  std::int32_t result() const { return result_.read_data(); }
  std::int32_t y1() const { return y1_.read_data(); }
  std::int32_t y2() const { return y2_.read_data(); }

  /// An edge without a request.
  void commit() {
    if (stage_ == Stage::kRun) run();
  }
  void commit(const Request& request);
  void reset_registers() override;
  void probe(Probes& probes) const override;
  int domain() const override { return kFrontDomain; }

 private:
  void run();
  void add();
  std::int32_t residue(std::int32_t value) const { return value < 0 ? value + p_ : value; }

  const int n_;
  const std::int32_t p_;
  lattice::ntt::Transformer transformer_;
  Ram<std::int32_t> y1_, y2_, result_;
  Stage stage_ = Stage::kIdle;
  bool accumulates_ = false;
  bool has_new_a_ = false;
  int fetch_index_ = 0;
  std::int32_t product_ = 0;
  std::int32_t addend_ = 0;
};

}  // namespace pqcsim::glp::core

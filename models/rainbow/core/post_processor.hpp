#pragma once

#include <vector>

#include "models/rainbow/core/poly_c.hpp"

namespace pqcsim::rainbow::core {

/// Sends a reply: a segment with the signature or with the public map's value, if there is a
/// result, and then a status word.
class PostProcessor final : public Unit {
 public:
  PostProcessor(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), shape_(shape), result_(shape.words_of(shape.n)) {}

  void evaluate(const Controller& controller, const PreProcessor& pre_processor,
                const PolyC& poly_c, Stream& output);
  void commit(const Stream& output);
  void reset_registers() override { state_ = kHeader; }
  void probe(Probes& probes) const override;

 private:
  enum Part : unsigned { kHeader, kData, kStatus };

  const Shape shape_;
  Part state_ = kHeader;
  int word_ = 0;

  std::vector<Limb> result_;
  Limb data_ = 0;
  bool last_word_ = false;
};

}  // namespace pqcsim::rainbow::core

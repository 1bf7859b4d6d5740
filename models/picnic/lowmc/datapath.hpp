#pragma once

#include <vector>

#include "models/picnic/lowmc/layer.hpp"

namespace pqcsim::picnic::lowmc {

/// The registers around the rounds, and their sequence.
template <class Vector>
class BasicDatapath : public Unit {
 public:
  virtual bool has_room(bool result_taken) const = 0;
  virtual bool has_result() const = 0;
  /// No block is behind the one on show.
  virtual bool drained() const = 0;
  virtual const Vector& result() const = 0;
  /// `plaintext` is the block taken at this edge, if any.
  virtual void commit(const Vector* plaintext, const Vector& key, bool result_taken) = 0;

 protected:
  using Unit::Unit;
};

/// lowmc_iterative: one round of logic, used r times.
template <class Vector>
class BasicIterative final : public BasicDatapath<Vector> {
 public:
  BasicIterative(const sc_core::sc_module_name& name, const Shape& shape)
      : BasicDatapath<Vector>(name), shape_(shape), layer_("layer", shape) {}

  bool has_room(bool result_taken) const override { return !busy_ && (!valid_ || result_taken); }
  bool has_result() const override { return valid_; }
  bool drained() const override { return true; }
  const Vector& result() const override { return input_.state; }
  void commit(const Vector* plaintext, const Vector& key, bool result_taken) override;
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  BasicLayer<Vector> layer_;
  BasicRoundInput<Vector> input_;
  int round_ = 0;
  int pass_ = 0;
  bool busy_ = false;
  bool valid_ = false;
};

/// lowmc_unrolled: r rounds of logic, with a register after each.
template <class Vector>
class BasicUnrolled final : public BasicDatapath<Vector> {
 public:
  BasicUnrolled(const sc_core::sc_module_name& name, const Shape& shape)
      : BasicDatapath<Vector>(name),
        shape_(shape),
        layer_("layer", shape),
        stages_(shape.cipher.r) {}

  bool has_room(bool result_taken) const override { return !has_result() || result_taken; }
  bool has_result() const override { return stages_.back().valid; }
  bool drained() const override;
  const Vector& result() const override { return stages_.back().output.state; }
  void commit(const Vector* plaintext, const Vector& key, bool result_taken) override;
  void reset_registers() override { stages_.assign(stages_.size(), {}); }
  void probe(Probes& probes) const override;

 private:
  struct Stage {
    BasicRoundInput<Vector> output;
    bool valid = false;
  };

  const Shape shape_;
  BasicLayer<Vector> layer_;  ///< stands for the layers of all stages, since none has a register
  std::vector<Stage> stages_;
};

using Datapath = BasicDatapath<Bits>;
using Iterative = BasicIterative<Bits>;
using Unrolled = BasicUnrolled<Bits>;

}  // namespace pqcsim::picnic::lowmc

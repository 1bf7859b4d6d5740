#pragma once

#include "sim/design/params.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::my_design_model {

struct Shape {
  explicit Shape(const Params& params)
      : n(params.integer("n")), width(params.integer("width")), lanes(params.integer("lanes")) {}

  int words() const { return ceil_div(n, lanes); }

  int n;
  int width;
  int lanes;
};

/// Multiplies the pairs of one word, and registers the sum of their products.
class Multiplier final : public Unit {
 public:
  Multiplier(const sc_core::sc_module_name& name, const Shape& shape) : Unit(name), shape_(shape) {}

  bool valid() const { return valid_; }
  bool last() const { return last_; }
  Limb sum() const { return sum_; }

  void commit(const Stream& operands) {
    count_busy(operands.fires());
    valid_ = operands.fires();
    last_ = operands.fires() && operands.last;
    sum_ = 0;
    for (int lane = 0; valid_ && lane < shape_.lanes; ++lane) {
      const Limb a = get_bits(operands.data, 2 * lane * shape_.width, shape_.width);
      const Limb b = get_bits(operands.data, (2 * lane + 1) * shape_.width, shape_.width);
      sum_ += a * b;
    }
  }
  void reset_registers() override { valid_ = last_ = false; }
  void probe(Probes& probes) const override { probes.add("sum_o", sum_, shape_.width); }

 private:
  const Shape shape_;
  Limb sum_ = 0;
  bool valid_ = false;
  bool last_ = false;
};

/// Adds up those sums, and holds the total until it is taken.
class Accumulator final : public Unit {
 public:
  Accumulator(const sc_core::sc_module_name& name, int width) : Unit(name), width_(width) {}

  bool done() const { return done_; }
  const Limb* total() const { return &total_; }

  void commit(const Multiplier& multiplier, bool is_taken) {
    count_busy(multiplier.valid());
    if (is_taken) return reset_registers();
    if (!multiplier.valid()) return;
    total_ = (total_ + multiplier.sum()) & low_mask(width_);
    done_ = multiplier.last();
  }
  void reset_registers() override {
    total_ = 0;
    done_ = false;
  }
  void probe(Probes& probes) const override { probes.add("total_o", total_, width_); }

 private:
  int width_;
  Limb total_ = 0;
  bool done_ = false;
};

}  // namespace pqcsim::my_design_model

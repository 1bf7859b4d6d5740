#pragma once

#include "units.hpp"

namespace pqcsim::my_design_model {

class InnerProductTop final : public Top {
 public:
  InnerProductTop(const sc_core::sc_module_name& name, const Shape& shape)
      : Top(name), multiplier_("multiplier", shape), accumulator_("accumulator", shape.width) {}

  /// The outputs, from the registers and the inputs.
  void evaluate(Domains /*domains*/) override {
    pins.phase = accumulator_.done() ? kUnload : multiplier_.last() ? kDrain : kMultiply;
    pins.in[0].ready = pins.phase == kMultiply;
    pins.out[0].valid = accumulator_.done();
    pins.out[0].data = accumulator_.total();
    pins.out[0].last = true;
  }

  /// The clock edge. A unit goes before those that it reads, so it sees their old values.
  void commit(Domains /*domains*/) override {
    accumulator_.commit(multiplier_, pins.out[0].fires());
    multiplier_.commit(pins.in[0]);
  }

 private:
  enum Phase { kMultiply, kDrain, kUnload };  // in the order of the interface

  Multiplier multiplier_;
  Accumulator accumulator_;
};

}  // namespace pqcsim::my_design_model

#pragma once

#include <map>
#include <string>
#include <utility>

#include "sim/cost/memory.hpp"

namespace pqcsim {

/// A register-to-register path, counted in kinds of delay. Calibration prices each kind.
class Path {
 public:
  Path(std::string name, int domain) : name_(std::move(name)), domain_(domain) {}

  /// A read of that memory: from its clock, or from its address if the read is combinational.
  Path& memory(const MemoryPlacement& placement, MemoryShape::Kind kind = MemoryShape::Kind::Ram);
  /// The path starts at a pqc_delay, which is slower than a flip-flop if it is a shift LUT.
  Path& from_delay(int depth);
  Path& luts(double levels) { return add("lut", levels); }
  /// Any function of `inputs` bits that a tree computes, such as their XOR or their OR.
  Path& tree(double inputs);
  Path& mux(double inputs);
  Path& adder(double width) { return luts(1).add("carry_chain", 1).add("carry_bit", width); }
  /// pqc_lut_mul: an adder for each row but the first.
  Path& lut_multiplier(int a_width, int rows);
  Path& dsp(double blocks_in_series = 1) { return add("dsp", blocks_in_series); }
  /// A signal on the path drives `loads` inputs.
  Path& fanout(double loads);

  const std::string& name() const { return name_; }
  int domain() const { return domain_; }
  const std::map<std::string, double>& terms() const { return terms_; }

 private:
  Path& add(const char* term, double amount) {
    terms_[term] += amount;
    return *this;
  }

  std::string name_;
  int domain_;
  std::map<std::string, double> terms_ = {{"register", 1}};
};

}  // namespace pqcsim

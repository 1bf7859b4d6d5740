#pragma once

#include <array>
#include <vector>

#include "models/lattice/ntt/sequencer.hpp"

namespace pqcsim::lattice::ntt {

/// A step's operands or results: the upper one of every butterfly, then the lower ones.
using Window = std::array<std::uint32_t, std::size_t{2} * Shape::kMostButterflies>;

/// lattice_ntt_banks: two groups of a bank per butterfly. The parity of a row's number is its
/// group, so the two rows of a step, which differ in one bit, never meet in a bank.
class Banks final : public Unit {
 public:
  Banks(const sc_core::sc_module_name& name, const Shape& shape, int domain);

  void read(const Step& step, Window& operands) const;
  void write(const Step& step, const Window& results);

  // The port, for a coefficient of a or b at a time.
  std::uint32_t value() const { return value_; }
  void read_a(int index, bool spectrum) { value_ = words_[locate(0, index, spectrum)]; }
  void write_a(int index, bool spectrum, std::uint32_t value) {
    words_[locate(0, index, spectrum)] = value;
  }
  void write_b(int index, bool spectrum, std::uint32_t value) {
    words_[locate(shape_.b_row, index, spectrum)] = value;
  }

  void reset_registers() override {}
  void probe(Probes& probes) const override { probes.add("value_o", value_, shape_.width); }
  int domain() const override { return domain_; }

 private:
  /// Where a row starts in `words_`: by its address, then its group.
  int start_of(int row) const { return ((row & ~1) | __builtin_parity(row)) << shape_.lane_bits; }
  int locate(int first_row, int index, bool spectrum) const {
    const int lanes = shape_.butterflies;
    // A transform has its even entries in the first row of two, and its odd ones in the second.
    const int row =
        spectrum ? ((index >> shape_.lane_bits) & ~1) | (index & 1) : index >> shape_.lane_bits;
    return start_of(first_row + row) + ((spectrum ? index / 2 : index) & (lanes - 1));
  }

  const Shape shape_;
  const int domain_;
  std::vector<std::uint32_t> words_;
  std::uint32_t value_ = 0;
};

}  // namespace pqcsim::lattice::ntt

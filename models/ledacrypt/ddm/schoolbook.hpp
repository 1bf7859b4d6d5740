#pragma once

#include <array>
#include <vector>

#include "models/ledacrypt/ddm/operand_memory.hpp"
#include "sim/math/carryless.hpp"

namespace pqcsim::ledacrypt::ddm {

/// One carry-less multiplier of two words, and Comba's accumulator of twice that width.
template <class Word>
class Schoolbook final : public Unit {
 public:
  Schoolbook(const sc_core::sc_module_name& name, const Shape& shape, int index)
      : Unit(name), shape_(shape) {
    for (int round = 0; round < shape.rounds; ++round) {
      parts_.push_back(shape.parts_of(round * shape.units + index));
    }
  }

  /// The finished word, in a cycle whose oldest slot ends a column.
  Word column() const { return sum_.low ^ product_.low; }

  void commit(const std::array<Slot, 3>& slots, const OperandMemory<Word>& a,
              const OperandMemory<Word>& b) {
    const Pair total{column(), sum_.high ^ product_.high};
    sum_ = !slots[2].valid ? Pair{} : slots[2].ends_column ? Pair{total.high, Word{}} : total;
    if (slots[1].valid) multiply();
    if (slots[0].valid) {
      x_ = a.sum(parts_[slots[0].round] & slots[0].live_a);
      y_ = b.sum(parts_[slots[0].round] & slots[0].live_b);
    }
    count_busy(slots[1].valid);
  }
  void reset_registers() override {}
  void probe(Probes& probes) const override {
    probe_word(probes, "x_q", x_, shape_.bw);
    probe_word(probes, "y_q", y_, shape_.bw);
    probe_word(probes, "sum_low_q", sum_.low, shape_.bw);
    probe_word(probes, "sum_high_q", sum_.high, shape_.bw);
  }

 private:
  struct Pair {
    Word low{}, high{};
  };

  void multiply() {
    constexpr std::size_t kLimbs = kLimbsIn<Word>;
    const std::size_t limbs = std::min(kLimbs, limbs_for(shape_.bw));
    std::array<Limb, 2 * kLimbs> whole{};
    add_carryless_product(whole.data(), limbs_of(x_), limbs, limbs_of(y_), limbs);
    product_ = {};
    copy_bits(limbs_of(product_.low), 0, whole.data(), 0, shape_.bw);
    copy_bits(limbs_of(product_.high), 0, whole.data(), shape_.bw, shape_.bw);
  }

  const Shape& shape_;
  std::vector<unsigned> parts_;  ///< by round
  Word x_{}, y_{};
  Pair product_, sum_;
};

}  // namespace pqcsim::ledacrypt::ddm

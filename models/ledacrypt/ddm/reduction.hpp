#pragma once

#include "models/ledacrypt/ddm/controller.hpp"
#include "sim/hardware/ram.hpp"
#include "sim/hardware/word.hpp"

namespace pqcsim::ledacrypt::ddm {

/// The result memory. Since x^p = 1, it adds the whole product's bits below p, then those above.
template <class Word>
class Reduction final : public Unit {
 public:
  Reduction(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), shape_(shape), ram_(shape.words) {}

  /// The last word's bits above p are leftovers, cut off here.
  Word result(bool is_last) const {
    return ram_.read_data() & word_mask<Word>(is_last ? shape_.tail_bits : shape_.bw);
  }

  void commit(const Controller& controller, const Word& whole) {
    const Controller::Registers& control = controller.registers();
    const auto& [arriving, added] = control.folds;
    const bool clears = control.state == Controller::State::Clear;
    const Word upper = funnel_shift(whole, previous_, shape_.p % shape_.bw, shape_.bw);
    const Word sum = ram_.read_data() ^ (added.is_upper ? upper : whole);
    if (arriving.adds) ram_.read(arriving.address);
    if (controller.outputs()) ram_.read(control.step);
    if (added.adds) ram_.write(added.address, sum);
    if (clears) ram_.write(control.step, Word{});
    previous_ = whole;
    count_busy(added.adds || clears || controller.outputs());
  }
  void reset_registers() override {}
  void probe(Probes& probes) const override {
    probe_word(probes, "sum", ram_.read_data(), shape_.bw);
  }

 private:
  const Shape& shape_;
  Ram<Word> ram_;
  Word previous_{};
};

}  // namespace pqcsim::ledacrypt::ddm

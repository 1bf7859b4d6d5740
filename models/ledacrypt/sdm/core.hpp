#pragma once

#include "models/ledacrypt/sdm/accumulator.hpp"
#include "models/ledacrypt/sdm/alignment.hpp"
#include "models/ledacrypt/sdm/operand_memory.hpp"

namespace pqcsim::ledacrypt::sdm {

/// Adds dense * x^e to its accumulator, for one position e in each round.
template <class Word>
class Core final : public Unit {
 public:
  Core(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name),
        shape_(shape),
        operand_("operand_memory", shape),
        alignment_("alignment", shape),
        accumulator_("accumulator", shape) {}

  const Word& sum() const { return accumulator_.sum(); }

  /// Nothing outside depends on a core's wires, so they settle here, just before the edge.
  void commit(const Control& control, const Word& input) {
    if (control.aligns) alignment_.evaluate(operand_.word());
    accumulator_.commit(control, active_, alignment_.aligned());
    if (control.aligns) alignment_.commit(control, operand_.word(), operand_.is_tail());
    operand_.commit(control, input);
    count_busy(control.reads && active_);
  }
  /// The part of the edge that ends a set-up cycle; it follows `commit`.
  void set_up(bool active, int position) {
    const Start start(shape_, active ? position : 0);
    active_ = active;
    operand_.set_up(start.word);
    alignment_.set_up(start.offset);
  }
  void reset_registers() override {}
  void probe(Probes& probes) const override { probes.add("active_q", active_); }

 private:
  const Shape& shape_;
  OperandMemory<Word> operand_;
  Alignment<Word> alignment_;
  Accumulator<Word> accumulator_;
  bool active_ = false;
};

}  // namespace pqcsim::ledacrypt::sdm

#pragma once

#include "models/ledacrypt/ddm/banks.hpp"
#include "sim/hardware/unit.hpp"
#include "sim/hardware/word.hpp"

namespace pqcsim::ledacrypt::ddm {

/// One operand, with each of its parts in a RAM of its own.
template <class Word>
class OperandMemory final : public Unit {
 public:
  OperandMemory(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), shape_(shape), parts_(shape.parts, shape) {}

  Word sum(unsigned parts) const { return parts_.sum(parts); }

  /// `input` is the word to store at `place`, if any.
  void commit(bool reads, int offset, const Limb* input, const Place& place) {
    if (reads) parts_.read(offset);
    if (input != nullptr) parts_[place.part].write(place.offset, load_word<Word>(input, shape_.bw));
    count_busy(reads || input != nullptr);
  }
  void reset_registers() override {}
  void probe(Probes& probes) const override {
    probe_word(probes, "part_0", parts_[0].read_data(), shape_.bw);
  }

 private:
  const Shape& shape_;
  Banks<Word> parts_;
};

}  // namespace pqcsim::ledacrypt::ddm

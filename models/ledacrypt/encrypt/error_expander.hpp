#pragma once

#include <vector>

#include "models/ledacrypt/encrypt/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::ledacrypt::encrypt {

/// Turns a block's ascending positions into its dense words: a cycle for each position and one for
/// each word. It works only while a word is wanted, so its time does not depend on where they lie.
class ErrorExpander final : public Unit {
 public:
  ErrorExpander(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), shape_(shape), word_(limbs_for(shape.bw)) {}

  int remaining() const { return remaining_; }
  const Limb* word() const { return word_.data(); }
  bool is_last() const { return address_ + 1 == shape_.words; }
  bool takes_position() const { return takes_position_; }
  bool word_valid() const { return word_valid_; }

  void evaluate(bool wanted, const Stream& error);
  /// `starts` takes a block's weight from the stream, and `word_taken` moves on to the next word.
  void commit(bool starts, bool word_taken, const Stream& error);
  void reset_registers() override {}
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  std::vector<Limb> word_;
  int address_ = 0;
  int remaining_ = 0;
  bool takes_position_ = false;
  bool word_valid_ = false;
};

}  // namespace pqcsim::ledacrypt::encrypt

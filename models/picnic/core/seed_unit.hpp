#pragma once

#include "models/picnic/core/memories.hpp"
#include "models/picnic/core/xof.hpp"

namespace pqcsim::picnic::core {

/// Expands the key and the message into a group of three seeds for each repetition, and the salt.
class SeedUnit final : public Unit {
 public:
  SeedUnit(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), shape_(shape), xof_(shape) {}

  bool idle() const { return stage_ == kIdle; }
  void commit(bool start, Registers& registers, Memories& memories);
  void reset_registers() override { stage_ = kIdle; }
  void probe(Probes& probes) const override;

 private:
  enum Stage { kIdle, kAbsorb, kSqueeze };

  void hand_out(Registers& registers, Memories& memories);

  const Shape shape_;
  Xof xof_;
  Stage stage_ = kIdle;
  Bytes input_;     ///< wiring from the registers
  Bytes leftover_;  ///< the start of a group that straddles two blocks
  int block_ = 0;
  int offset_ = 0;
  int group_ = 0;
};

}  // namespace pqcsim::picnic::core

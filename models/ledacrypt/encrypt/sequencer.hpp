#pragma once

#include "models/ledacrypt/encrypt/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::ledacrypt::encrypt {

/// Gives the multiplier its commands: clear; for each key block load and multiply; output. It
/// takes each error block's weight just before that block is needed.
class Sequencer final : public Unit {
 public:
  enum class State { Idle = 0, Weight = 1, Clear = 4, Load = 5, Multiply = 6, Output = 7 };

  Sequencer(const sc_core::sc_module_name& name, const Shape& shape) : Unit(name), shape_(shape) {}

  State state() const { return state_; }
  bool is_pkc() const { return is_pkc_; }
  /// A load takes the key block first.
  bool wants_key() const { return key_words_ != shape_.words; }
  bool commands() const { return state_ != State::Idle && state_ != State::Weight; }
  /// A state that gives a command has that command's opcode in its low bits.
  Opcode opcode() const {
    return static_cast<Opcode>(static_cast<unsigned>(state_) & low_mask(kOpcodeBits));
  }

  void commit(const Pins& pins, bool acknowledged);
  void reset_registers() override { state_ = State::Idle; }
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  State state_ = State::Idle;
  int block_ = 0;
  int key_words_ = 0;
  bool is_pkc_ = false;
};

}  // namespace pqcsim::ledacrypt::encrypt

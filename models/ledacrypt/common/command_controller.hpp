#pragma once

#include "models/ledacrypt/common/multiplier.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::ledacrypt {

/// `State` has at least Idle, Load and Acknowledge.
template <class State>
struct CommandRegisters {
  State state = State::Idle;
  int step = 0;  ///< the word that a command has reached
  unsigned acknowledge = 0;
  bool is_multiply = false;
  bool output_valid = false, output_last = false;
};

/// The request and acknowledge of a multiplier's commands. `Registers` extends CommandRegisters.
template <class Registers>
class CommandController : public Unit {
 public:
  using State = decltype(Registers::state);

  void commit() {
    count_busy(q_.state != State::Idle);
    q_ = d_;
  }
  void reset_registers() override { q_ = {}; }

 protected:
  CommandController(const sc_core::sc_module_name& name, const Layout& layout)
      : Unit(name), handshake_cycles_(layout.handshake_cycles) {}

  /// Starts `d_` from `q_`, drives the handshakes, and ends a command that they acknowledge.
  void begin_cycle(Pins& pins) {
    d_ = q_;
    d_.acknowledge = q_.acknowledge << 1;
    const bool acknowledges = (q_.acknowledge >> (handshake_cycles_ - 2) & 1U) != 0;
    if (acknowledges) d_.state = State::Idle;
    pins.in[kCommandStream].ready = acknowledges;
    pins.in[kDenseStream].ready = q_.state == State::Load;
    pins.out[0].valid = q_.output_valid;
    pins.out[0].last = q_.output_last;
  }

  /// Counts `step` and says whether it has reached `last`.
  bool counts_to(int last) {
    d_.step = q_.step == last ? 0 : q_.step + 1;
    return q_.step == last;
  }

  void finish() {
    d_.state = State::Acknowledge;
    d_.acknowledge = 1;
  }

  Registers q_, d_;

 private:
  const int handshake_cycles_;
};

}  // namespace pqcsim::ledacrypt

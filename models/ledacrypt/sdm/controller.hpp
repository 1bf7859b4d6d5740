#pragma once

#include "models/ledacrypt/sdm/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::ledacrypt::sdm {

/// Decodes commands and runs all cores in lock-step rounds, one position per core and round.
class Controller final : public Unit {
 public:
  enum class State { Idle, Clear, Load, Positions, Fetch, SetUp, Read, Drain, Output, Acknowledge };

  Controller(const sc_core::sc_module_name& name, const Shape& shape) : Unit(name), shape_(shape) {}

  /// Also drives `phase` and the handshakes in `pins`.
  void evaluate(Pins& pins);
  void commit();
  void reset_registers() override { q_ = {}; }
  void probe(Probes& probes) const override;

  const Control& control() const { return control_; }
  /// The position memory's address: the round and, while loading, the core.
  int round() const { return q_.round; }
  int bank() const { return q_.bank; }
  bool stores_position() const { return stores_position_; }
  bool fetches() const { return q_.state == State::Fetch; }
  /// Positions that earlier rounds have not taken; cores from this number on idle.
  int remaining() const { return q_.remaining; }
  bool output_advances() const { return output_advances_; }
  bool merges_last() const { return q_.merge_last; }

 private:
  struct Registers {
    State state = State::Idle;
    int step = 0;  ///< the word, or the read of a round
    int stored = 0;
    int remaining = 0;
    int round = 0;
    int bank = 0;
    int sum_address = 0;
    int write_address = 0;
    unsigned in_flight = 0;  ///< bit i: the read of i+1 cycles ago yields a word
    unsigned acknowledge = 0;
    bool is_multiply = false;
    bool accumulates = false;
    bool merge_valid = false, merge_last = false;
    bool output_valid = false, output_last = false;
  };

  Phase decode(const Stream& command);
  Phase load(Pins& pins);
  Phase multiply();
  Phase output(bool ready);
  void accumulate();
  /// Counts `step` and says whether it has reached `last`.
  bool counts_to(int last);
  void finish();

  const Shape shape_;
  Registers q_, d_;
  Control control_;
  bool stores_position_ = false;
  bool output_advances_ = false;
};

}  // namespace pqcsim::ledacrypt::sdm

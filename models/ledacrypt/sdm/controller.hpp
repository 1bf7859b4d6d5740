#pragma once

#include "models/ledacrypt/common/command_controller.hpp"
#include "models/ledacrypt/sdm/shape.hpp"

namespace pqcsim::ledacrypt::sdm {

enum class ControllerState {
  Idle,
  Clear,
  Load,
  Positions,
  Fetch,
  SetUp,
  Read,
  Drain,
  Output,
  Acknowledge
};

struct ControllerRegisters : CommandRegisters<ControllerState> {
  int stored = 0;
  int remaining = 0;
  int round = 0;
  int bank = 0;
  int sum_address = 0;
  int write_address = 0;
  unsigned in_flight = 0;  ///< bit i: the read of i+1 cycles ago yields a word
  bool accumulates = false;
  bool merge_valid = false, merge_last = false;
};

/// Decodes commands and runs all cores in lock-step rounds, one position per core and round.
class Controller final : public CommandController<ControllerRegisters> {
 public:
  Controller(const sc_core::sc_module_name& name, const Shape& shape)
      : CommandController(name, shape), shape_(shape) {}

  /// Also drives `phase` and the handshakes in `pins`.
  void evaluate(Pins& pins);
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
  Phase decode(const Stream& command);
  Phase load(Pins& pins);
  Phase multiply();
  Phase output(bool ready);
  void accumulate();

  const Shape shape_;
  Control control_;
  bool stores_position_ = false;
  bool output_advances_ = false;
};

}  // namespace pqcsim::ledacrypt::sdm

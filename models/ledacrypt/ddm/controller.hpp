#pragma once

#include <array>

#include "models/ledacrypt/ddm/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::ledacrypt::ddm {

/// Decodes commands, walks the schoolbook products column by column, then the two passes of the
/// reduction.
class Controller final : public Unit {
 public:
  enum class State {
    Idle,
    Clear,
    Load,
    Products,
    ProductDrain,
    Reduce,
    ReduceDrain,
    Output,
    Acknowledge
  };

  struct Registers {
    State state = State::Idle;
    int step = 0;
    Place place;
    bool second = false;  ///< the second operand, or the second pass
    int i = 0, j = 0;     ///< the offsets of the two words being multiplied
    int round = 0;
    bool flushes = false;  ///< the slot after a product's last column, which sends its top word
    std::array<Slot, 3> slots;  ///< issued one, two and three cycles ago
    std::array<Fold, 2> folds;
    unsigned acknowledge = 0;
    bool is_multiply = false;
    bool output_valid = false, output_last = false;
  };

  Controller(const sc_core::sc_module_name& name, const Shape& shape) : Unit(name), shape_(shape) {}

  /// Also drives `phase` and the handshakes in `pins`.
  void evaluate(Pins& pins);
  void commit();
  void reset_registers() override { q_ = {}; }
  void probe(Probes& probes) const override;

  const Registers& registers() const { return q_; }
  bool loads() const { return loads_; }
  bool outputs() const { return outputs_; }

 private:
  Phase decode(const Stream& command);
  void load();
  void issue_slot();
  void issue_fold();
  void output(bool ready);
  unsigned live_parts(int offset) const;
  bool counts_to(int last);
  void finish();

  const Shape shape_;
  Registers q_, d_;
  bool loads_ = false;
  bool outputs_ = false;
};

}  // namespace pqcsim::ledacrypt::ddm

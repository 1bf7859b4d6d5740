#pragma once

#include <array>

#include "models/ledacrypt/common/command_controller.hpp"
#include "models/ledacrypt/ddm/shape.hpp"

namespace pqcsim::ledacrypt::ddm {

enum class ControllerState {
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

struct ControllerRegisters : CommandRegisters<ControllerState> {
  Place place;
  bool second = false;  ///< the second operand, or the second pass
  int i = 0, j = 0;     ///< the offsets of the two words being multiplied
  int round = 0;
  bool flushes = false;       ///< the slot after a product's last column, which sends its top word
  std::array<Slot, 3> slots;  ///< issued one, two and three cycles ago
  std::array<Fold, 2> folds;
};

/// Decodes commands, walks the schoolbook products column by column, then the two passes of the
/// reduction.
class Controller final : public CommandController<ControllerRegisters> {
 public:
  using Registers = ControllerRegisters;

  Controller(const sc_core::sc_module_name& name, const Shape& shape)
      : CommandController(name, shape), shape_(shape) {}

  /// Also drives `phase` and the handshakes in `pins`.
  void evaluate(Pins& pins);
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

  const Shape shape_;
  bool loads_ = false;
  bool outputs_ = false;
};

}  // namespace pqcsim::ledacrypt::ddm

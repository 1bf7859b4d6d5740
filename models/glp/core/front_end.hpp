#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "models/glp/core/mover.hpp"
#include "models/glp/core/ntt_multiplier.hpp"
#include "models/glp/core/sampler.hpp"
#include "models/glp/polymul/multiplier.hpp"

namespace pqcsim::glp::core {

/// glp_front_end: the multipliers' clock domain. The loader empties the mailbox into them, the
/// sampler fills them in turn, and the copier empties them into the buffer in the same turn.
class FrontEnd final : public Unit {
 public:
  FrontEnd(const sc_core::sc_module_name& name, const Shape& shape);

  /// Fills in what it does to the two FIFOs, which take their edge afterwards.
  void commit(const Fifo& mailbox, const Fifo& buffer, const Seed& seed, Fifo::Access& mailbox_read,
              Fifo::Access& buffer_write);
  void reset_registers() override;
  void probe(Probes& probes) const override;
  int domain() const override { return kFrontDomain; }

 private:
  using Multiplier = polymul::Multiplier;

  // Templates over the list of multipliers, so that their edges are inlined.
  template <class Multipliers>
  void commit_with(const Multipliers& multipliers, const Fifo& mailbox, const Fifo& buffer,
                   const Seed& seed, Fifo::Access& mailbox_read, Fifo::Access& buffer_write);
  template <class Multipliers>
  void commit_multipliers(const Multipliers& multipliers, const Fifo& mailbox, bool restart);
  int next_turn(int turn) const { return turn + 1 == shape_.multipliers ? 0 : turn + 1; }

  const Shape shape_;
  Mover loader_;
  std::optional<Sampler> sampler_;
  std::vector<std::unique_ptr<Multiplier>> multipliers_;
  std::vector<std::unique_ptr<NttMultiplier>> ntt_multipliers_;  ///< in their place
  Mover copier_;
  Job job_ = Job::Product;
  bool epoch_ = false;
  int fill_turn_ = 0;
  int copy_turn_ = 0;
};

}  // namespace pqcsim::glp::core

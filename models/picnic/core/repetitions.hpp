#pragma once

#include "models/picnic/core/double_hash.hpp"
#include "models/picnic/core/mpc.hpp"
#include "models/picnic/core/transcript_mover.hpp"

namespace pqcsim::picnic::core {

/// Takes each repetition through the tape units, the MPC and the commitment units.
class Repetitions final : public Unit {
 public:
  Repetitions(const sc_core::sc_module_name& name, const Shape& shape);

  const Mpc& mpc() const { return mpc_; }
  /// This cycle stores the last commitments.
  bool finishing() const { return stage_ == kStore && committed_ == count_ - 1; }

  /// `runs` throughout the repetitions. `encrypts` starts the MPC on the real key instead.
  void commit(bool runs, bool encrypts, const Registers& registers, Memories& memories);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  enum Stage { kAddress, kStartTapes, kAwaitTapes, kStartMpc, kAwaitMpc, kAwaitAll, kStore };
  struct Starts {
    bool tapes = false;
    bool mpc = false;
    bool commitments = false;
  };

  bool all_idle() const;
  Starts sequence(const Registers& registers, Memories& memories);
  Starts start_mpc(const Registers& registers, Memories& memories);
  void address_tapes(Memories& memories) const;
  void gather_tapes(const Registers& registers, const Memories& memories);
  void store(int word, const Registers& registers, Memories& memories) const;
  const Views& committed_views() const {
    return overlap_ == Overlap::Full ? view_buffer_ : mpc_.views();
  }

  const Instance instance_;
  const Overlap overlap_;
  const int count_;
  std::array<TapeUnit, kPlayers> tape_units_;  ///< by player
  Mpc mpc_;
  std::array<CommitmentUnit, kPlayers> commitment_units_;  ///< by lane
  TranscriptMover mover_;

  Stage stage_ = kAddress;
  // The repetition that each kind of unit started on last; -1 before the first.
  int taped_ = -1;
  int simulated_ = -1;
  int committed_ = -1;
  // Registers only with full overlap. Otherwise the first is wiring from the tape units, which
  // rest while the MPC runs, and the second is not built.
  Tapes tape_buffer_;
  Views view_buffer_;
};

}  // namespace pqcsim::picnic::core

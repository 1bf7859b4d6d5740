#pragma once

#include "models/glp/core/wires.hpp"

namespace pqcsim::glp::core {

/// glp_receiver: takes a request apart. It keeps the header and the seed, and passes the rest on to
/// the back end and the mailbox.
class Receiver final : public Unit {
 public:
  enum Stage { kHeader, kMessage, kSeed, kClaim, kFirst, kSecond };

  Receiver(const sc_core::sc_module_name& name, const Shape& shape) : Unit(name), shape_(shape) {}

  Stage stage() const { return stage_; }
  int count() const { return count_; }
  const Header& header() const { return header_; }
  const Seed& seed() const { return seed_; }
  bool epoch() const { return epoch_; }
  bool ready(bool back_end_idle, const Fifo& mailbox) const {
    return stage_ == kHeader ? back_end_idle : stage_ < kFirst || mailbox.has_room();
  }
  /// The word on offer would be the request's last.
  bool on_last_word() const { return stage_ != kHeader && ends_stage() && next_stage() == kHeader; }
  /// The mailbox's word for a request's column.
  EntryWord entry_word(const Limb* word, const Digest& claim) const;

  /// An edge at which `word` crosses.
  void commit(const Limb* word, const Digest& claim, Fifo::Access& mailbox_write);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  bool ends_stage() const;
  Stage next_stage() const;

  const Shape shape_;
  Stage stage_ = kHeader;
  int count_ = 0;
  Header header_;
  Seed seed_{};
  bool epoch_ = false;
};

}  // namespace pqcsim::glp::core

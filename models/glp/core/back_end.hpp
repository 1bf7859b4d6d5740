#pragma once

#include "models/glp/core/compressor.hpp"
#include "models/glp/core/hash_unit.hpp"
#include "models/glp/core/receiver.hpp"

namespace pqcsim::glp::core {

/// glp_back_end: takes one entry at a time through reading, hashing, the sparse product and the
/// reply.
class BackEnd final : public Unit {
 public:
  BackEnd(const sc_core::sc_module_name& name, const Shape& shape, const Receiver& receiver);

  Phase phase() const { return phase_; }
  const Digest& digest() const { return digest_; }
  bool reply_valid() const { return phase_ >= kReport; }
  bool reply_last() const;
  /// ORs the reply's word into zeroed limbs.
  void read_reply(Limb* word) const;

  /// An edge at which a request's word crosses. It comes before the receiver's.
  void take_word(const Limb* word);
  /// Any other edge. Fills in what it does to the buffer, which takes its edge afterwards.
  void commit(const Fifo& buffer, bool reply_ready, Fifo::Access& buffer_read);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  Command command() const { return receiver_.header().command; }
  void enter(Phase phase);
  /// Counts a cycle of a phase that takes `cycles`.
  void count(int cycles, Phase next) { ++count_ == cycles ? enter(next) : void(); }
  void wait_for(const Fifo& buffer, Fifo::Access& buffer_read);
  void hash(const Fifo& buffer, Fifo::Access& buffer_read);
  void take_digest_byte();
  void reply();

  const Shape shape_;
  const Receiver& receiver_;
  Ram<std::uint8_t> message_;
  Rounder rounder_;
  HashUnit hash_unit_;
  std::unique_ptr<Compressor> compressor_;
  Digest digest_;
  Phase phase_ = kLoad;
  int count_ = 0;
  int byte_ = 0;
  bool message_valid_ = false;
  Verdict verdict_ = Verdict::Accept;
  int last_column_ = 0;
};

}  // namespace pqcsim::glp::core

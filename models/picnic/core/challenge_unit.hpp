#pragma once

#include <optional>

#include "models/picnic/core/memories.hpp"
#include "models/picnic/core/xof.hpp"

namespace pqcsim::picnic::core {

/// Hashes all output shares and commitments, a RAM word a cycle, and scans the digest a pair of
/// bits a cycle for the challenge. The next digest is worked out during the scan.
class ChallengeUnit final : public Unit {
 public:
  ChallengeUnit(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), shape_(shape), xof_(shape) {}

  /// The digest is there, and this cycle or an earlier one began to scan it.
  bool scanning() const { return stage_ > kDigest || (stage_ == kDigest && xof_.ready()); }
  bool handing_over() const { return stage_ == kHandOver; }
  /// When verifying: the challenge found is the signature's.
  bool matches() const { return matches_; }

  /// `start` comes a cycle before the first word is hashed, to read it.
  void commit(bool start, Registers& registers, Memories& memories);
  void reset_registers() override { stage_ = kIdle; }
  void probe(Probes& probes) const override;

 private:
  enum Stage { kIdle, kFeed, kPad, kDigest, kScan, kNextDigest, kHandOver };

  std::optional<Place> place_of(int word) const;
  int stored_words() const { return 3 * kPlayers * shape_.instance.repetitions; }
  void feed(Memories& memories);
  void absorb_block();
  void latch_digest();
  void scan_pair(Registers& registers);

  const Shape shape_;
  Xof xof_;
  Stage stage_ = kIdle;
  Bytes trailer_;  ///< wiring from the registers: what follows the words from RAM
  Bytes block_;    ///< up to a block and the rest of the word that completed it
  Bytes digest_;   ///< behind its domain byte, so it is the next hash's input too
  int word_ = 0;
  int pair_ = 0;
  int found_ = 0;
  bool rehashes_ = false;
  bool matches_ = false;
};

}  // namespace pqcsim::picnic::core

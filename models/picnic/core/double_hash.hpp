#pragma once

#include "models/picnic/core/registers.hpp"
#include "models/picnic/core/xof.hpp"

namespace pqcsim::picnic::core {

/// Hashes a seed, and then that digest together with more data: a tape or a commitment.
class DoubleHash : public Unit {
 public:
  bool idle() const { return stage_ == kIdle; }
  /// Whole once the unit is idle, and lost when it starts again.
  const Bytes& output() const { return output_; }

  void reset_registers() override { stage_ = kIdle; }
  void probe(Probes& probes) const override;

 protected:
  DoubleHash(const sc_core::sc_module_name& name, const Shape& shape, Domain seed_domain)
      : Unit(name), instance_(shape.instance), xof_(shape), seed_domain_(seed_domain) {}

  /// The clock edge. `seed` is read in the cycle after the start. `wire_input` turns the seed's
  /// digest into the second hash's input, and is called in each cycle that absorbs a block of it.
  template <class WireInput>
  void step(bool start, const std::uint8_t* seed, int output_bytes, const WireInput& wire_input) {
    if (idle() && !start) return;
    count_busy(true);
    if (!xof_.ready()) return xof_.run();
    if (stage_ == kAbsorb) wire_input(digest_, input_);
    advance(seed, output_bytes);
  }

  const Instance instance_;

 private:
  enum Stage { kIdle, kSeed, kLatch, kAbsorb, kSqueeze };

  void advance(const std::uint8_t* seed, int output_bytes);

  Xof xof_;
  const Domain seed_domain_;
  Stage stage_ = kIdle;
  int block_ = 0;
  Bytes digest_;
  Bytes input_;
  Bytes output_;  ///< its last block is the Keccak state itself
};

/// One player's key share and masks.
class TapeUnit final : public DoubleHash {
 public:
  TapeUnit(const sc_core::sc_module_name& name, const Shape& shape, int player)
      : DoubleHash(name, shape, kTapeSeed), player_(player) {}

  void commit(bool start, const std::uint8_t* seed, const Bytes& salt, int repetition);

 private:
  const int player_;
};

/// The commitment to one lane's view.
class CommitmentUnit final : public DoubleHash {
 public:
  CommitmentUnit(const sc_core::sc_module_name& name, const Shape& shape, int lane)
      : DoubleHash(name, shape, kCommittedSeed), lane_(lane) {}

  void commit(bool start, const std::uint8_t* seed, const Views& views);

 private:
  const int lane_;
};

}  // namespace pqcsim::picnic::core

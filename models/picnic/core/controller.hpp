#pragma once

#include "models/picnic/core/challenge_unit.hpp"
#include "models/picnic/core/packer.hpp"
#include "models/picnic/core/receiver.hpp"
#include "models/picnic/core/repetitions.hpp"
#include "models/picnic/core/seed_unit.hpp"
#include "models/picnic/core/unpacker.hpp"

namespace pqcsim::picnic::core {

/// The units that the controller starts and waits for.
struct Units {
  explicit Units(const Shape& shape)
      : receiver("receiver"),
        unpacker("unpacker", shape),
        seeds("seeds", shape),
        repetitions("repetitions", shape),
        challenge("challenge", shape),
        packer("packer", shape),
        memories("memories", shape.instance) {}

  Receiver receiver;
  Unpacker unpacker;
  SeedUnit seeds;
  Repetitions repetitions;
  ChallengeUnit challenge;
  Packer packer;
  Memories memories;
};

/// Decodes instructions, holds the keys and the message, and runs the phases one after another.
class Controller final : public Unit {
 public:
  Controller(const sc_core::sc_module_name& name, const Shape& shape);

  void evaluate(Pins& pins, Units& units) const;
  void commit(const Pins& pins, Units& units);
  void reset_registers() override { stage_ = kInstruction; }
  void probe(Probes& probes) const override { probes.add("stage_q", stage_, 4); }

 private:
  enum Stage {
    kInstruction,
    kSecretKey,
    kPublicKey,
    kMessage,
    kSignature,
    kStartSeeds,
    kAwaitSeeds,
    kStartKeygen,
    kAwaitKeygen,
    kRepeat,
    kDeriveChallenge,
    kReply,
  };

  bool runs(std::uint8_t instruction) const;
  void decode(const Limb* word, Units& units);
  void receive(const Limb* word, Units& units);
  void reply(bool succeeded, Units& units);

  const Shape shape_;
  Stage stage_ = kInstruction;
  Registers registers_;
  Bytes arriving_;
};

}  // namespace pqcsim::picnic::core

#include "models/picnic/core/controller.hpp"

namespace pqcsim::picnic::core {
namespace {

/// In the interface's order.
enum class Phase { LoadKey, Command, Seeds, Input, Repetitions, Hash, Challenge, Keygen, Output };

}  // namespace

Controller::Controller(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name), shape_(shape) {
  registers_.key = registers_.ciphertext = registers_.plaintext =
      Bytes(shape.instance.block_bytes());
}

bool Controller::runs(std::uint8_t instruction) const {
  if (instruction == kVerifyInstruction) return shape_.verifies();
  return shape_.signs() && (instruction == kSignInstruction || instruction == kKeygenInstruction);
}

void Controller::evaluate(Pins& pins, Units& units) const {
  static constexpr Phase kPhaseOfStage[] = {Phase::LoadKey,     Phase::LoadKey, Phase::LoadKey,
                                            Phase::Command,     Phase::Input,   Phase::Seeds,
                                            Phase::Seeds,       Phase::Keygen,  Phase::Keygen,
                                            Phase::Repetitions, Phase::Hash,    Phase::Output};
  Stream& input = pins.in[kPublicPort];
  input.ready = stage_ <= kSignature && stage_ != kSecretKey;
  pins.in[kSecretPort].ready = stage_ == kSecretKey;
  units.packer.drive(pins.out[0]);
  Phase phase = kPhaseOfStage[stage_];
  if (stage_ == kInstruction && input.valid && runs(*input.data)) phase = Phase::Command;
  if (units.challenge.scanning()) phase = Phase::Challenge;
  pins.phase = static_cast<unsigned>(phase);
}

void Controller::commit(const Pins& pins, Units& units) {
  const Stage stage = stage_;
  const bool ends_repetitions = units.repetitions.finishing();
  const Stream& input = pins.in[stage == kSecretKey ? kSecretPort : kPublicPort];
  const Mpc& mpc = units.repetitions.mpc();
  count_busy(stage != kInstruction);

  if (input.fires()) stage == kInstruction ? decode(input.data, units) : receive(input.data, units);
  if (stage == kStartSeeds) stage_ = kAwaitSeeds;
  if (stage == kAwaitSeeds && units.seeds.idle() && mpc.idle()) stage_ = kRepeat;
  if (stage == kStartKeygen) stage_ = kAwaitKeygen;
  if (stage == kAwaitKeygen && mpc.idle()) {
    registers_.ciphertext = to_bytes(mpc.ciphertext(), shape_.instance.block_bytes());
    Bytes public_key = registers_.ciphertext;
    append(public_key, registers_.plaintext);
    units.packer.start({kPublicKeyHeader, public_key, kSuccess}, registers_);
    stage_ = kReply;
  }
  if (ends_repetitions) stage_ = kDeriveChallenge;
  if (units.challenge.handing_over()) reply(units.challenge.matches(), units);
  if (stage == kReply) {
    units.packer.commit(pins.out[0].fires(), registers_, units.memories);
    if (pins.out[0].fires() && pins.out[0].last) stage_ = kInstruction;
  }

  units.seeds.commit(stage == kStartSeeds, registers_, units.memories);
  units.repetitions.commit(stage == kRepeat, stage == kStartSeeds || stage == kStartKeygen,
                           registers_, units.memories);
  units.challenge.commit(ends_repetitions, registers_, units.memories);
  units.memories.commit();
}

/// A word that is no instruction of this build is dropped.
void Controller::decode(const Limb* word, Units& units) {
  const std::uint8_t code = *word;
  arriving_.clear();
  if (runs(code)) {
    registers_.verifies = code == kVerifyInstruction;
    units.unpacker.reset_registers();
    stage_ = code == kKeygenInstruction ? kStartKeygen : kMessage;
  } else if (code == kLoadSecretInstruction) {
    stage_ = kSecretKey;
  } else if (code == kPublicKeyHeader) {
    stage_ = kPublicKey;
    receive(word, units);
  }
}

void Controller::receive(const Limb* word, Units& units) {
  const int block = shape_.instance.block_bytes();
  const auto arrival =
      units.receiver.commit(word, stage_ == kSecretKey ? kSecretWordBytes : kWordBytes);
  if (stage_ != kSignature) {
    arriving_.insert(arriving_.end(), arrival.bytes, arrival.bytes + arrival.count);
  } else if (arrival.count > 0) {
    units.unpacker.commit(arrival.bytes, arrival.count, registers_, units.memories);
  }
  if (!arrival.ends) return;

  if (stage_ == kMessage) {
    registers_.message = arriving_;
    stage_ = registers_.verifies ? kSignature : kStartSeeds;
  } else if (stage_ == kSignature) {
    stage_ = kRepeat;
    if (!units.unpacker.well_formed()) reply(false, units);
  } else {
    arriving_.resize(2 * block);
    const auto middle = arriving_.begin() + block;
    (stage_ == kSecretKey ? registers_.key : registers_.ciphertext)
        .assign(arriving_.begin(), middle);
    if (stage_ == kPublicKey) registers_.plaintext.assign(middle, arriving_.end());
    stage_ = kInstruction;
  }
}

void Controller::reply(bool succeeded, Units& units) {
  const Code status = succeeded ? kSuccess : kFailure;
  if (registers_.verifies) {
    units.packer.start({kMessageHeader, registers_.message, status}, registers_);
  } else {
    Bytes opening = to_bytes(registers_.challenge, shape_.instance.challenge_bytes());
    append(opening, registers_.salt);
    units.packer.start({kSignatureHeader, opening, status}, registers_);
  }
  stage_ = kReply;
}

}  // namespace pqcsim::picnic::core

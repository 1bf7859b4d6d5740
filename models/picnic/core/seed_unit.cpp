#include "models/picnic/core/seed_unit.hpp"

namespace pqcsim::picnic::core {

void SeedUnit::commit(bool start, Registers& registers, Memories& memories) {
  count_busy(start || !idle());
  if (start) {
    input_ = registers.key;
    append(input_, registers.message);
    append(input_, registers.ciphertext);
    append(input_, registers.plaintext);
    append_le16(input_, shape_.instance.cipher.n);
    leftover_.clear();
    block_ = offset_ = group_ = 0;
    stage_ = kAbsorb;
    xof_.clear();
  } else if (idle() || !xof_.ready()) {
    xof_.run();
  } else if (stage_ == kAbsorb) {
    xof_.absorb(input_, block_);
    if (++block_ == xof_.blocks_of(input_)) stage_ = kSqueeze;
  } else {
    hand_out(registers, memories);
  }
}

void SeedUnit::hand_out(Registers& registers, Memories& memories) {
  const int seed_bytes = shape_.instance.block_bytes();
  const int missing = kPlayers * seed_bytes - leftover_.size();
  const int taken = std::min(missing, shape_.rate() - offset_);
  leftover_.insert(leftover_.end(), xof_.output() + offset_, xof_.output() + offset_ + taken);
  offset_ += taken;
  if (taken < missing) {
    offset_ = 0;
    return xof_.squeeze();
  }
  if (group_ == shape_.instance.repetitions) {
    registers.salt.assign(leftover_.begin(), leftover_.begin() + kSaltBytes);
    stage_ = kIdle;
    return;
  }
  for (int player = 0; player < kPlayers; ++player) {
    memories.write({kSeeds, player, group_}, &leftover_[player * seed_bytes]);
  }
  leftover_.clear();
  ++group_;
}

void SeedUnit::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 2);
  probes.add("offset_q", offset_, 8);
  probes.add("group_q", group_, count_bits(shape_.instance.repetitions));
}

}  // namespace pqcsim::picnic::core

#include "models/picnic/core/double_hash.hpp"

namespace pqcsim::picnic::core {
namespace {

void append_bits(Bytes& input, const Bits& bits, int byte_count) {
  const AllBytes bytes = all_bytes(bits);
  input.insert(input.end(), bytes.begin(), bytes.begin() + byte_count);
}

}  // namespace

void DoubleHash::advance(const std::uint8_t* seed, int output_bytes) {
  switch (stage_) {
    case kIdle:
      output_.clear();
      block_ = 0;
      stage_ = kSeed;
      return xof_.clear();
    case kSeed:
      input_.assign(1, seed_domain_);
      input_.insert(input_.end(), seed, seed + instance_.block_bytes());
      stage_ = kLatch;
      return xof_.absorb(input_, 0);
    case kLatch:
      digest_.assign(xof_.output(), xof_.output() + instance_.digest_bytes());
      stage_ = kAbsorb;
      return xof_.clear();
    case kAbsorb:
      xof_.absorb(input_, block_);
      if (++block_ == xof_.blocks_of(input_)) stage_ = kSqueeze;
      return;
    case kSqueeze:
      const int missing = output_bytes - output_.size();
      const int taken = std::min(missing, instance_.xof.rate_bytes);
      output_.insert(output_.end(), xof_.output(), xof_.output() + taken);
      if (taken < missing) return xof_.squeeze();
      stage_ = kIdle;
  }
}

void DoubleHash::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 3);
  probes.add("block_q", block_, 2);
}

void TapeUnit::commit(bool start, const std::uint8_t* seed, const Bytes& salt, int repetition) {
  step(start, seed, instance_.tape_bytes(player_), [&](const Bytes& digest, Bytes& input) {
    input = digest;
    append(input, salt);
    for (const int value : {repetition, player_, instance_.tape_bytes(player_)})
      append_le16(input, value);
  });
}

void CommitmentUnit::commit(bool start, const std::uint8_t* seed, const Views& views) {
  step(start, seed, instance_.digest_bytes(), [&](const Bytes& digest, Bytes& input) {
    input.assign(1, kCommitment);
    append(input, digest);
    append_bits(input, views.key_shares[lane_], instance_.block_bytes());
    append_bits(input, views.transcripts[lane_], instance_.transcript_bytes());
    append_bits(input, views.output_shares[lane_], instance_.block_bytes());
  });
}

}  // namespace pqcsim::picnic::core

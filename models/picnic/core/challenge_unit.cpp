#include "models/picnic/core/challenge_unit.hpp"

namespace pqcsim::picnic::core {

std::optional<Place> ChallengeUnit::place_of(int word) const {
  const int shares = kPlayers * shape_.instance.repetitions;
  if (word < shares) return Place{kOutputShares, word % kPlayers, word / kPlayers};
  if (word >= stored_words()) return {};
  const int commitment = (word - shares) / 2;
  return Place{kCommitments, commitment % kPlayers, commitment / kPlayers, (word - shares) % 2};
}

void ChallengeUnit::commit(bool start, Registers& registers, Memories& memories) {
  count_busy(stage_ != kIdle);
  if (start) {
    trailer_ = registers.ciphertext;
    append(trailer_, registers.plaintext);
    append(trailer_, registers.salt);
    append(trailer_, registers.message);
    if (!registers.verifies) registers.challenge = {};
    block_.assign(1, kChallenge);
    word_ = found_ = 0;
    matches_ = true;
    stage_ = kFeed;
    memories.read({kOutputShares, 0, 0});
    return xof_.clear();
  }
  if (stage_ == kIdle) return;
  if (stage_ == kHandOver) {
    stage_ = kIdle;
    xof_.clear();
  } else if (stage_ == kScan) {
    rehashes_ ? xof_.absorb(digest_, 0) : xof_.run();
    rehashes_ = false;
    scan_pair(registers);
  } else if (!xof_.ready()) {
    xof_.run();
  } else if (stage_ == kDigest || stage_ == kNextDigest) {
    // The first pair of all comes straight from the Keccak state.
    const bool is_first = stage_ == kDigest;
    latch_digest();
    if (is_first) scan_pair(registers);
  } else if (stage_ == kPad || static_cast<int>(block_.size()) >= shape_.rate()) {
    absorb_block();
  } else {
    feed(memories);
  }
}

void ChallengeUnit::feed(Memories& memories) {
  const int width = shape_.instance.block_bytes();
  if (const auto place = place_of(word_)) {
    const std::uint8_t* const data = memories.data(place->field, place->player);
    block_.insert(block_.end(), data, data + width);
  } else {
    const int first = (word_ - stored_words()) * width;
    const int end = std::min<int>(first + width, trailer_.size());
    block_.insert(block_.end(), trailer_.begin() + first, trailer_.begin() + end);
    if (end == static_cast<int>(trailer_.size())) stage_ = kPad;
  }
  if (const auto place = place_of(++word_)) memories.read(*place);
}

void ChallengeUnit::absorb_block() {
  xof_.absorb(block_, 0);
  if (static_cast<int>(block_.size()) < shape_.rate()) {
    stage_ = kDigest;
  } else {
    block_.erase(block_.begin(), block_.begin() + shape_.rate());
  }
}

void ChallengeUnit::latch_digest() {
  digest_.assign(1, kChallenge);
  digest_.insert(digest_.end(), xof_.output(), xof_.output() + shape_.instance.digest_bytes());
  pair_ = 0;
  rehashes_ = true;
  stage_ = kScan;
  xof_.clear();
}

void ChallengeUnit::scan_pair(Registers& registers) {
  const int value = (digest_[1 + pair_ / 4] >> (6 - 2 * (pair_ % 4))) & 3;
  if (++pair_ == 4 * shape_.instance.digest_bytes()) stage_ = kNextDigest;
  if (value == kPlayers) return;
  if (registers.verifies) {
    matches_ = matches_ && value == registers.challenge_of(found_);
  } else {
    put_bits(registers.challenge.data(), 2 * found_, 2, value);
  }
  if (++found_ == shape_.instance.repetitions) stage_ = kHandOver;
}

void ChallengeUnit::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 3);
  probes.add("word_q", word_, count_bits(stored_words() + shape_.message_bytes));
  probes.add("pair_q", pair_, count_bits(4 * shape_.instance.digest_bytes()));
  probes.add("found_q", found_, count_bits(shape_.instance.repetitions));
  probes.add("matches_q", matches_);
}

}  // namespace pqcsim::picnic::core

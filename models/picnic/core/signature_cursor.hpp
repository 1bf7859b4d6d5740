#pragma once

#include "models/picnic/core/memories.hpp"

namespace pqcsim::picnic::core {

/// Walks the RAM words of the responses in the order in which a signature holds them.
class SignatureCursor {
 public:
  bool at_end(const Instance& instance) const { return repetition_ == instance.repetitions; }

  Place place(const Registers& registers) const {
    const int first = registers.challenge_of(repetition_);
    const Part& part = kParts[part_];
    const int player = part.field == kKeyShares ? 2 : player_after(first, part.player);
    return {part.field, player, repetition_, word_};
  }

  void advance(const Registers& registers, const Memories& memories) {
    if (++word_ < memories.layout(kParts[part_].field).words()) return;
    word_ = 0;
    const bool opens_last_player = registers.challenge_of(repetition_) != 0;
    if (++part_ < (opens_last_player ? kPartCount : kPartCount - 1)) return;
    part_ = 0;
    ++repetition_;
  }

  void probe(Probes& probes) const {
    probes.add("repetition_q", repetition_, 9);
    probes.add("part_q", part_, 3);
    probes.add("word_q", word_, 4);
  }

 private:
  struct Part {
    Field field;
    int player;  ///< counted from the challenge's
  };
  static constexpr int kPartCount = 5;
  static constexpr Part kParts[kPartCount] = {
      {kCommitments, 2}, {kTranscripts, 1}, {kSeeds, 0}, {kSeeds, 1}, {kKeyShares, 0}};

  int repetition_ = 0;
  int part_ = 0;
  int word_ = 0;
};

}  // namespace pqcsim::picnic::core

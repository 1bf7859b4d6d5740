#include "models/picnic/core/transcript_mover.hpp"

namespace pqcsim::picnic::core {

void TranscriptMover::commit(bool start, int repetition, const Views& views,
                             const Registers& registers, Memories& memories) {
  if (!start && !busy_) return;
  count_busy(true);
  const Layout& layout = memories.layout(kTranscripts);
  const int opened_player = player_after(registers.first_player(repetition), 1);
  const int offset = word_ * layout.word_bytes;
  if (busy_ && registers.verifies) {
    std::copy_n(memories.data(kTranscripts, opened_player), layout.bytes_in(word_),
                &opened_[offset]);
  }
  for (int player = 0; busy_ && !registers.verifies && player < kPlayers; ++player) {
    memories.write({kTranscripts, player, repetition, word_},
                   &all_bytes(views.transcripts[player])[offset]);
  }
  word_ = start ? 0 : word_ + 1;
  busy_ = word_ < layout.words();
  if (busy_ && registers.verifies) memories.read({kTranscripts, opened_player, repetition, word_});
}

}  // namespace pqcsim::picnic::core

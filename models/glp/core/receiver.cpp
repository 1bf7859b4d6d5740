#include "models/glp/core/receiver.hpp"

namespace pqcsim::glp::core {

bool Receiver::ends_stage() const {
  const int n = shape_.scheme.n;
  const int words[] = {
      1, header_.message_bytes + 1, kSeedAndCounterBytes, shape_.scheme.hash_bytes, n, n};
  return count_ == words[stage_] - 1;
}

Receiver::Stage Receiver::next_stage() const {
  const Command command = header_.command;
  switch (stage_) {
    case kHeader:
      return command == Command::Keygen ? kFirst : kMessage;
    case kMessage:
      return command == Command::SignNext ? kHeader : command == Command::Verify ? kClaim : kSeed;
    case kFirst:
      return command == Command::Verify ? kSecond : kHeader;
    default:
      return stage_ == kSecond ? kHeader : kFirst;
  }
}

EntryWord Receiver::entry_word(const Limb* word, const Digest& claim) const {
  const Scheme& scheme = shape_.scheme;
  const Column column = unpack_column(shape_, word);
  EntryWord entry{column.residue, column.first, column.second};
  if (stage_ == kSecond) {
    const Term term = claim.term(count_ >> (scheme.group_bits - 1));
    entry.y1 = term.position != count_ ? 0 : term.negative ? 1 : -1;
  } else if (header_.command == Command::Verify) {
    const std::int32_t by_tag[] = {0, scheme.bound, -scheme.bound, column.second - scheme.bound};
    entry.y1 -= scheme.bound;
    entry.y2 = by_tag[column.tag];
  }
  entry.y1 = sign_extend(entry.y1, shape_.y_bits);
  entry.y2 = sign_extend(entry.y2, shape_.y_bits);
  return entry;
}

void Receiver::commit(const Limb* word, const Digest& claim, Fifo::Access& mailbox_write) {
  const bool ends = ends_stage();
  count_busy(true);
  if (stage_ == kHeader) header_ = Header::unpack(*word);
  if (!shape_.signer) header_.command = Command::Verify;
  if (stage_ == kSeed) reinterpret_cast<std::uint8_t*>(seed_.data())[count_] = *word;
  if (stage_ >= kFirst) {
    const int job =
        stage_ == kSecond ? static_cast<int>(Job::SecondPass) : static_cast<int>(header_.command);
    mailbox_write = {true, true, count_, ends, entry_word(word, claim), job};
  }
  if (stage_ == kFirst && header_.command == Command::Verify) {
    const Column column = unpack_column(shape_, word);
    const std::int32_t limit = shape_.scheme.divisor;
    header_.malformed |=
        column.first >= limit || (column.tag == Column::kEscape && column.second >= limit);
  }
  if (stage_ == kFirst && ends) epoch_ = !epoch_;
  count_ = ends ? 0 : count_ + 1;
  if (ends) stage_ = next_stage();
}

void Receiver::reset_registers() {
  stage_ = kHeader;
  count_ = 0;
  epoch_ = false;
}

void Receiver::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 3);
  probes.add("count_q", count_, 16);
  probes.add("command_q", header_.command, 2);
  probes.add("malformed_q", header_.malformed);
  probes.add("epoch_q", epoch_);
}

}  // namespace pqcsim::glp::core

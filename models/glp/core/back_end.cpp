#include "models/glp/core/back_end.hpp"

namespace pqcsim::glp::core {

BackEnd::BackEnd(const sc_core::sc_module_name& name, const Shape& shape, const Receiver& receiver)
    : Unit(name),
      shape_(shape),
      receiver_(receiver),
      message_(shape.message_capacity),
      rounder_("rounder", shape),
      hash_unit_(shape),
      compressor_(shape.signer ? std::make_unique<Compressor>("compressor", shape) : nullptr),
      digest_(shape.scheme) {}

bool BackEnd::reply_last() const {
  return phase_ == kReport ? command() == Command::Verify : count_ == shape_.scheme.n - 1;
}

void BackEnd::read_reply(Limb* word) const {
  if (phase_ == kReport) return pack_record(shape_, verdict_, last_column_, digest_.limbs(), word);
  Column column = compressor_->read_data();
  if (command() == Command::Keygen) column.tag = 0;
  pack_column(shape_, column, word);
}

void BackEnd::take_word(const Limb* word) {
  const Receiver::Stage stage = receiver_.stage();
  count_busy(true);
  if (stage == Receiver::kHeader) {
    digest_.clear();
    verdict_ = Verdict::Accept;
    last_column_ = 0;
  }
  if (stage == Receiver::kMessage) message_.write(receiver_.count(), *word);
  if (stage == Receiver::kClaim) digest_.shift_in(*word);
  if (stage == Receiver::kFirst && command() == Command::SignWithKey) {
    compressor_->write_secret(receiver_.count(), receiver_.entry_word(word, digest_));
  }
  if (receiver_.on_last_word()) enter(kWait);
}

void BackEnd::commit(const Fifo& buffer, bool reply_ready, Fifo::Access& buffer_read) {
  count_busy(phase_ > kWait);
  if (phase_ == kWait) {
    wait_for(buffer, buffer_read);
  } else if (phase_ >= kMessage && phase_ <= kHash) {
    hash(buffer, buffer_read);
  } else if (phase_ == kFill) {
    compressor_->commit(digest_);
    count(Shape::kFillCycles, kSparse);
  } else if (phase_ == kSparse) {
    if (const std::optional<Verdict> verdict = compressor_->verdict()) {
      verdict_ = *verdict;
      last_column_ = compressor_->column();
      enter(kReport);
    }
    compressor_->commit(digest_);
  } else if (reply_valid() && reply_ready) {
    reply();
  }
}

void BackEnd::enter(Phase phase) {
  phase_ = phase;
  count_ = 0;
}

void BackEnd::wait_for(const Fifo& buffer, Fifo::Access& buffer_read) {
  if (!buffer.has_entry()) return;
  // Candidates made for an earlier key are dropped.
  buffer_read.advances = (buffer.tag() != 0) != receiver_.epoch();
  if (!buffer_read.advances) enter(command() == Command::Keygen ? kRead : kMessage);
}

void BackEnd::hash(const Fifo& buffer, Fifo::Access& buffer_read) {
  const Scheme& scheme = shape_.scheme;
  const Phase phase = phase_;
  const bool is_rounded = rounder_.valid() && rounder_.read().last;
  const bool has_digest_byte = phase == kHash && hash_unit_.digest_valid();
  const bool ends_coefficient = byte_ == scheme.high_bytes - 1;
  const Rounder::Read read{phase == kRead, ends_coefficient && count_ == scheme.n - 1, byte_,
                           count_};

  Limb byte = message_.read_data();
  if (rounder_.valid()) byte = rounder_.high_byte();
  const bool feeds = message_valid_ || (rounder_.valid() && command() != Command::Keygen);
  const bool finishes = count_ == scheme.hash_bytes - 1;
  if (has_digest_byte) take_digest_byte();
  hash_unit_.commit({feeds ? &byte : nullptr, is_rounded, 1, has_digest_byte, finishes});
  if (compressor_ && rounder_.valid()) compressor_->store(rounder_);
  if (phase != kHash) rounder_.commit(read, buffer.read_data());
  message_valid_ = phase == kMessage;

  if (phase == kMessage) {
    message_.read(count_);
    count(receiver_.header().message_bytes + 1, kRead);
  } else if (phase == kRead) {
    buffer_read = {true, true, count_, read.last};
    byte_ = ends_coefficient ? 0 : byte_ + 1;
    if (ends_coefficient) count(scheme.n, kRounding);
  } else if (is_rounded) {
    enter(command() == Command::Keygen ? kReport : kHash);
  }
}

void BackEnd::take_digest_byte() {
  const std::uint8_t byte = hash_unit_.digest_byte();
  const bool verifies = command() == Command::Verify;
  if (verifies && (byte != digest_.lowest_byte() || receiver_.header().malformed)) {
    verdict_ = Verdict::Invalid;
  }
  digest_.shift_in(verifies ? 0 : byte);
  count(shape_.scheme.hash_bytes, verifies ? kReport : kFill);
  if (phase_ == kFill) compressor_->start();
}

void BackEnd::reply() {
  if (reply_last()) return enter(kLoad);
  if (phase_ == kReport) {
    enter(verdict_ == Verdict::Accept ? kUnload : kWait);
  } else {
    ++count_;
  }
  compressor_->read(count_);
}

void BackEnd::reset_registers() {
  enter(kLoad);
  byte_ = 0;
  message_valid_ = false;
}

void BackEnd::probe(Probes& probes) const {
  probes.add("phase_q", phase_, 4);
  probes.add("count_q", count_, 16);
  probes.add("verdict_q", verdict_, 2);
  const int bits = 8 * shape_.scheme.hash_bytes;
  probes.add_wide("digest_q", bits,
                  [this, bits](Limb* out) { copy_bits(out, 0, digest_.limbs(), 0, bits); });
}

}  // namespace pqcsim::glp::core

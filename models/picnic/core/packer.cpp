#include "models/picnic/core/packer.hpp"

namespace pqcsim::picnic::core {

void Packer::drive(Stream& port) {
  port.valid = stage_ == kData ? held_bytes() >= next_bytes() : stage_ != kIdle;
  port.last = stage_ == kStatus;
  port.data = word_.data();
  if (!port.valid) return;
  word_ = {};
  if (stage_ == kHeader)
    word_[0] = Header::of(type_, type_ != kPublicKeyHeader, sent_, total_).word();
  if (stage_ == kData) std::memcpy(word_.data(), &held_[head_], next_bytes());
  if (stage_ == kStatus) word_[0] = status_;
}

void Packer::start(Reply reply, const Registers& registers) {
  type_ = reply.type;
  status_ = reply.status;
  held_ = std::move(reply.from_registers);
  total_ = held_.size();
  if (type_ == kSignatureHeader) {
    int last_shares = 0;
    for (int t = 0; t < instance_.repetitions; ++t)
      last_shares += registers.challenge_of(t) != 0 ? 1 : 0;
    total_ = instance_.signature_bytes(last_shares);
  }
  head_ = sent_ = 0;
  cursor_ = {};
  reads_.clear();
  stage_ = kHeader;
}

void Packer::commit(bool word_taken, const Registers& registers, Memories& memories) {
  count_busy(true);
  if (word_taken && stage_ == kStatus) {
    stage_ = kIdle;
  } else if (word_taken) {
    const int count = stage_ == kData ? next_bytes() : 0;
    head_ += count;
    sent_ += count;
    const bool ends_segment = stage_ == kData && sent_ % kSegmentBytes == 0;
    stage_ = sent_ == total_ ? kStatus : ends_segment ? kHeader : kData;
  }
  if (type_ == kSignatureHeader) read_ahead(registers, memories);
}

void Packer::read_ahead(const Registers& registers, Memories& memories) {
  held_.erase(held_.begin(), held_.begin() + head_);
  head_ = 0;
  if (held_bytes() < kWordBytes) {
    for (std::size_t port = 0; port < reads_.size(); ++port) {
      const Place& place = reads_[port];
      const std::uint8_t* const data = memories.data(place.field, place.player, port);
      held_.insert(held_.end(), data, data + memories.layout(place.field).bytes_in(place.word));
    }
    reads_.clear();
  }
  if (!reads_.empty() || cursor_.at_end(instance_)) return;
  do {
    reads_.push_back(cursor_.place(registers));
    memories.read(reads_.back(), reads_.size() - 1);
    cursor_.advance(registers, memories);
  } while (memories.is_tail(cursor_.place(registers)));
}

void Packer::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 2);
  probes.add("sent_q", sent_, 25);
  cursor_.probe(probes);
}

}  // namespace pqcsim::picnic::core

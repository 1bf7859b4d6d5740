#include "models/picnic/core/unpacker.hpp"

namespace pqcsim::picnic::core {

void Unpacker::commit(const std::uint8_t* bytes, int count, Registers& registers,
                      Memories& memories) {
  count_busy(true);
  if (cursor_.at_end(instance_)) faulty_ = true;
  if (faulty_) return;
  held_.insert(held_.end(), bytes, bytes + count);
  while (const int used = take_item(registers, memories)) {
    held_.erase(held_.begin(), held_.begin() + used);
  }
}

int Unpacker::take_item(Registers& registers, Memories& memories) {
  if (faulty_ || cursor_.at_end(instance_)) return 0;
  const Place place = cursor_.place(registers);
  const Layout& layout = memories.layout(place.field);
  const int sizes[] = {instance_.challenge_bytes(), kSaltBytes, layout.bytes_in(place.word)};
  const int size = sizes[stage_];
  if (static_cast<int>(held_.size()) < size) return 0;

  if (stage_ == kReadChallenge) {
    registers.challenge = to_bits(held_.data(), size);
    check_fill(size - 1, 2 * instance_.repetitions);
    for (int t = 0; t < instance_.repetitions; ++t)
      faulty_ |= registers.challenge_of(t) == kPlayers;
    stage_ = kReadSalt;
  } else if (stage_ == kReadSalt) {
    registers.salt.assign(held_.begin(), held_.begin() + size);
    stage_ = kReadResponses;
  } else {
    if (memories.is_tail(place)) check_fill(size - 1, instance_.gates());
    memories.write(place, held_.data());
    cursor_.advance(registers, memories);
  }
  return size;
}

void Unpacker::check_fill(int last_byte, int bits) {
  faulty_ |= (held_[last_byte] & low_mask(-bits & 7)) != 0;
}

void Unpacker::reset_registers() {
  stage_ = kReadChallenge;
  cursor_ = {};
  held_.clear();
  faulty_ = false;
}

void Unpacker::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 2);
  probes.add("faulty_q", faulty_);
  cursor_.probe(probes);
}

}  // namespace pqcsim::picnic::core

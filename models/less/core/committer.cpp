#include "models/less/core/committer.hpp"

#include <cstring>

namespace pqcsim::less::core {

bool Committer::takes_message() const {
  const bool wants_word = stage_ == kLength || (stage_ == kMessage && remaining_ > 0);
  return busy() && order_.kind == Order::kFinishHash && sponge_.idle() && wants_word;
}

void Committer::begin() {
  if (order_.kind == Order::kHashRows && order_.index == 0) sponge_.clear();
}

void Committer::work() {
  if (!sponge_.idle()) return sponge_.commit(false);
  if (order_.kind == Order::kFinishHash) return stage_ == kDigest ? read_digest() : hash_message();
  if (outer_ == shape_.active(host_.op, order_.index)) return finish();
  const Bytes& rows = engines_[outer_++].sorter.rows();
  sponge_.feed(rows.data(), rows.size(), false);
}

void Committer::hash_message() {
  if (!takes_message()) {
    sponge_.feed(nullptr, 0, true);
    stage_ = kDigest;
  } else if (message_.valid && stage_ == kLength) {
    remaining_ = *message_.data;
    stage_ = kMessage;
  } else if (message_.valid) {
    const std::size_t bytes = std::min<std::uint64_t>(remaining_, kWordBytes);
    word_ = *message_.data;
    remaining_ -= bytes;
    sponge_.feed(reinterpret_cast<const std::uint8_t*>(&word_), bytes, false);
  }
}

void Committer::read_digest() {
  const Limb word = sponge_.word();
  sponge_.commit(true);
  if (host_.op == Op::Sign) {
    std::memcpy(host_.digest() + inner_, &word, kWordBytes);
  } else {
    host_.valid &= std::memcmp(host_.digest() + inner_, &word, kWordBytes) == 0;
  }
  if (wraps(inner_, shape_.digest_bytes, kWordBytes)) finish();
}

}  // namespace pqcsim::less::core

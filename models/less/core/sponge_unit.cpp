#include "models/less/core/sponge_unit.hpp"

namespace pqcsim::less::core {

void SpongeUnit::clear() {
  clears_ = true;
  starts_ = pads_ = squeezes_ = false;
  remaining_ = offset_ = 0;
  block_ = {};
}

void SpongeUnit::feed(const std::uint8_t* bytes, std::size_t count, bool is_last) {
  source_ = bytes;
  remaining_ = count;
  pads_ = is_last;
}

void SpongeUnit::expand(Bytes seed) {
  seed_ = std::move(seed);
  clear();
  feed(seed_.data(), seed_.size(), true);
}

void SpongeUnit::advance(int bytes) {
  offset_ += bytes;
  starts_ = offset_ == variant_.rate_bytes;
  if (starts_) offset_ = 0;
}

void SpongeUnit::commit(bool take) {
  auto* const block = reinterpret_cast<std::uint8_t*>(block_.data());
  count_busy(!idle() || take);
  if (clears_ || starts_ || !permutation_.ready()) {
    permutation_.commit({clears_, starts_, block_.data()});
    if (starts_) block_ = {};
    clears_ = starts_ = false;
  } else if (remaining_ > 0) {
    const int bytes = std::min<std::size_t>(remaining_, kWordBytes - offset_ % kWordBytes);
    std::copy_n(source_, bytes, block + offset_);
    source_ += bytes;
    remaining_ -= bytes;
    advance(bytes);
  } else if (pads_) {
    block[offset_] = variant_.suffix;
    block[variant_.rate_bytes - 1] |= 0x80;
    pads_ = false;
    squeezes_ = true;
    advance(variant_.rate_bytes - offset_);
  } else if (take) {
    advance(kWordBytes);
  }
}

void SpongeUnit::probe(Probes& probes) const {
  probes.add("offset_q", offset_, 8);
  probes.add("squeezes_q", squeezes_);
}

}  // namespace pqcsim::less::core

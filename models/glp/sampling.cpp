#include "models/glp/sampling.hpp"

#include <cstring>

#include "models/keccak/sponge.hpp"
#include "sim/math/bits.hpp"
#include "sim/math/dispatch.hpp"

namespace pqcsim::glp {
namespace {

using keccak::Sponge;

constexpr int kDrawBytes = Scheme::kDrawBits / 8;

Sponge stream_of(Scheme::Purpose purpose, const Bytes& seed) {
  return Sponge(keccak::kShake256).absorb_byte(purpose).absorb(seed);
}

void centre_draws(std::int32_t* draws, std::size_t count, std::int32_t k) {
  const std::int32_t modulus = 2 * k + 1;
  for (std::size_t i = 0; i < count; ++i) {
    draws[i] -= static_cast<std::int32_t>(static_cast<double>(draws[i]) / modulus) * modulus + k;
  }
}

/// `bytes` holds the first 2n draws of `sponge` and one spare byte.
Masks masks_from(const Scheme& scheme, const Bytes& bytes, Sponge& sponge) {
  const int wanted = 2 * scheme.n;
  const std::int32_t limit = scheme.draw_multiples * (2 * scheme.k + 1);
  Poly kept(wanted);
  int count = 0;
  int draws = 0;
  for (; count < wanted; ++draws) {
    std::uint32_t draw = 0;
    if (draws < wanted) std::memcpy(&draw, &bytes[kDrawBytes * draws], sizeof draw);
    if (draws >= wanted) draw = sponge.squeeze_integer(kDrawBytes);
    const std::int32_t value = draw & low_mask(Scheme::kDrawBits);
    kept[count] = value;
    count += value < limit ? 1 : 0;
  }
  vectorised<centre_draws>(kept.data(), kept.size(), scheme.k);
  Poly y2(kept.begin() + scheme.n, kept.end());
  kept.resize(scheme.n);
  return {std::move(kept), std::move(y2), draws};
}

}  // namespace

SecretKey expand_key(const Scheme& scheme, const Bytes& key_seed) {
  const std::size_t n = scheme.n;
  SecretKey key;
  Sponge constant = stream_of(Scheme::kConstant, key_seed);
  while (key.a.size() < n) {
    const std::int32_t draw =
        constant.squeeze_integer(ceil_div(scheme.residue_bits, 8)) & low_mask(scheme.residue_bits);
    if (draw < scheme.p) key.a.push_back(draw);
  }
  Sponge secret = stream_of(Scheme::kSecret, key_seed);
  for (Poly* s : {&key.s1, &key.s2}) {
    while (s->size() < n) {
      const int draw = secret.squeeze_integer(1);
      if (draw != 255) s->push_back(draw % 3 - 1);
    }
  }
  return key;
}

Masks MaskSource::next() {
  if (used_ == drawn_.size()) draw_four();
  return std::move(drawn_[used_++]);
}

void MaskSource::draw_four() {
  const Sponge seeded = stream_of(Scheme::kMasks, seed_);
  const std::size_t count = 2 * scheme_.n * kDrawBytes;
  std::array<Sponge, 4> sponges{seeded, seeded, seeded, seeded};
  std::array<Bytes, 4> bytes;
  std::array<std::uint8_t*, 4> targets{};
  for (int way = 0; way < 4; ++way) {
    sponges[way].absorb_integer(counter_++, sizeof counter_);
    bytes[way].resize(count + 1);
    targets[way] = bytes[way].data();
  }
  Sponge::squeeze_four(sponges, targets, count);
  for (int way = 0; way < 4; ++way) drawn_[way] = masks_from(scheme_, bytes[way], sponges[way]);
  used_ = 0;
}

}  // namespace pqcsim::glp

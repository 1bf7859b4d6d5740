#pragma once

#include <array>

#include "sim/hardware/probes.hpp"
#include "sim/math/bits.hpp"

// Datapath words of a width chosen at run time. A unit is a template over its word: `Limb` up to
// 64 bits, which is much the faster, `WideWord` up to 512 and `WidestWord` up to 2048.
namespace pqcsim {

template <int kCount>
class LimbArray {
 public:
  static constexpr int kLimbs = kCount;
  static constexpr int kBits = kLimbs * kLimbBits;

  LimbArray operator~() const {
    return combine(*this, [](Limb a, Limb /*b*/) { return ~a; });
  }
  LimbArray operator^(const LimbArray& other) const {
    return combine(other, [](Limb a, Limb b) { return a ^ b; });
  }
  LimbArray operator|(const LimbArray& other) const {
    return combine(other, [](Limb a, Limb b) { return a | b; });
  }
  LimbArray operator&(const LimbArray& other) const {
    return combine(other, [](Limb a, Limb b) { return a & b; });
  }
  LimbArray operator>>(int bits) const { return window(bits); }
  LimbArray operator<<(int bits) const { return window(-bits); }

  std::array<Limb, kLimbs> limbs{};

 private:
  template <class Operator>
  LimbArray combine(const LimbArray& other, Operator apply) const {
    LimbArray result;
    for (int i = 0; i < kLimbs; ++i) result.limbs[i] = apply(limbs[i], other.limbs[i]);
    return result;
  }

  /// The bits from `offset` up, with zeros on either side of the word.
  LimbArray window(int offset) const {
    std::array<Limb, 3 * kLimbs + 1> padded{};
    std::copy(limbs.begin(), limbs.end(), padded.begin() + kLimbs);
    LimbArray result;
    for (int i = 0; i < kLimbs; ++i) {
      result.limbs[i] = get_bits(padded.data(), kBits + offset + i * kLimbBits, kLimbBits);
    }
    return result;
  }
};

using WideWord = LimbArray<8>;
using WidestWord = LimbArray<32>;

template <class Word>
inline constexpr std::size_t kLimbsIn = 8 * sizeof(Word) / kLimbBits;

inline const Limb* limbs_of(const Limb& word) { return &word; }
inline Limb* limbs_of(Limb& word) { return &word; }
template <int kCount>
const Limb* limbs_of(const LimbArray<kCount>& word) {
  return word.limbs.data();
}
template <int kCount>
Limb* limbs_of(LimbArray<kCount>& word) {
  return word.limbs.data();
}

template <class Word>
Word load_word(const Limb* limbs, int width) {
  Word word{};
  std::copy_n(limbs, std::min(kLimbsIn<Word>, limbs_for(width)), limbs_of(word));
  return word;
}

template <class Word>
void probe_word(Probes& probes, const char* name, const Word& word, int width) {
  probes.add_wide(name, width,
                  [&word, width](Limb* out) { copy_bits(out, 0, limbs_of(word), 0, width); });
}

/// A word whose lowest `width` bits, at least one, are set.
template <class Word>
Word word_mask(int width) {
  return ~Word{} >> (8 * static_cast<int>(sizeof(Word)) - width);
}

/// {high, low} >> shift for words of `width` bits and 0 <= shift < width. Bits above `width` in
/// the result are left for the caller to mask.
template <class Word>
Word funnel_shift(const Word& high, const Word& low, int shift, int width) {
  return (low >> shift) | ((high << 1) << (width - 1 - shift));
}

}  // namespace pqcsim

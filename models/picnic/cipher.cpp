#include "models/picnic/cipher.hpp"

#include "sim/math/cache.hpp"
#include "sim/run/progress.hpp"

namespace pqcsim::picnic {
namespace {

/// The Grain LFSR, all ones at the start, as a self-shrinking generator.
class ConstantStream {
 public:
  ConstantStream() {
    for (int t = 0; t < kLength * kLimbBits; ++t) {
      Limb next = t < kLength ? 1 : 0;
      for (const int tap : kTaps) next ^= t < kLength ? 0 : get_bits(ring_, t - kLength + tap, 1);
      put_bits(ring_, t, 1, next);
    }
    for (int byte = 0; byte < kWarmUpBits / 8; ++byte) next_byte();
  }

  BitMatrix draw(int rows, int columns) {
    constexpr int kChunk = 32;
    BitMatrix matrix(rows, columns);
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; column += kChunk) {
        const int count = std::min(kChunk, columns - column);
        put_bits(matrix[row], column, count, take(count));
      }
    }
    return matrix;
  }
  std::int64_t bits_used() const { return bits_used_; }

 private:
  static constexpr int kLength = 80;
  static constexpr int kTaps[] = {0, 13, 23, 38, 51, 62};
  static constexpr int kWarmUpBits = 240;

  /// What four pairs emit: the bits, and above them how many.
  static constexpr auto kShrunk = [] {
    std::array<std::uint8_t, 256> table{};
    for (int byte = 0; byte < 256; ++byte) {
      int count = 0;
      for (int pair = 0; pair < 8; pair += 2) {
        if (((byte >> pair) & 1) != 0) table[byte] |= ((byte >> (pair + 1)) & 1) << count++;
      }
      table[byte] |= count << 4;
    }
    return table;
  }();

  std::uint8_t next_byte() {
    const std::uint8_t byte = ring_[oldest_] >> shift_;
    shift_ = (shift_ + 8) % kLimbBits;
    if (shift_ == 0) {
      // Squaring the feedback polynomial six times shows that whole limbs obey it too.
      Limb next = 0;
      for (const int tap : kTaps) next ^= ring_[(oldest_ + tap) % kLength];
      ring_[oldest_] = next;
      oldest_ = (oldest_ + 1) % kLength;
    }
    return byte;
  }

  Limb take(int count) {
    while (held_ < count) {
      const std::uint8_t shrunk = kShrunk[next_byte()];
      emitted_ |= (shrunk & low_mask(4)) << held_;
      held_ += shrunk >> 4;
    }
    const Limb bits = emitted_ & low_mask(count);
    emitted_ >>= count;
    held_ -= count;
    bits_used_ += count;
    return bits;
  }

  Limb ring_[kLength] = {};
  int oldest_ = 0;
  int shift_ = 0;
  Limb emitted_ = 0;
  int held_ = 0;
  std::int64_t bits_used_ = 0;
};

Constants generate_constants(const Cipher& cipher) {
  Constants constants;
  ConstantStream stream;
  const auto draw_full_rank = [&](int rows, int columns) {
    for (;; ++constants.matrices_dropped) {
      report_progress(constants.linear.size() + constants.round_key.size(), 2 * cipher.r + 1);
      BitMatrix matrix = stream.draw(rows, columns);
      const int rank = matrix.independent_rows().size();
      if (rank == std::min(rows, columns)) return matrix;
    }
  };
  for (int round = 0; round < cipher.r; ++round) {
    constants.linear.emplace_back(draw_full_rank(cipher.n, cipher.n));
  }
  const BitMatrix addends = stream.draw(cipher.r, cipher.n);
  for (int round = 0; round <= cipher.r; ++round) {
    BitMatrix matrix(cipher.n, cipher.k + 1);
    matrix.place(0, 0, draw_full_rank(cipher.n, cipher.k));
    if (round > 0) matrix.place(0, cipher.k, addends.row_range(round - 1, 1).transposed());
    constants.round_key.emplace_back(std::move(matrix));
  }
  constants.stream_bits_used = stream.bits_used();
  return constants;
}

template <class Vector>
Vector encrypt_vector(const Cipher& cipher, const Vector& key, const Vector& plaintext) {
  constexpr Limb kSbox[] = {0, 1, 3, 6, 7, 4, 5, 2};
  const auto constants = constants_of(cipher);
  const Vector extended = cipher.extend_key(key);
  Vector state = plaintext;
  constants->round_key[0].add_product(extended, state);
  for (int round = 0; round < cipher.r; ++round) {
    Vector change{};
    for (int box = 0; box < cipher.head(); box += 3) {
      const Limb value = get_bits(state.data(), box, 3);
      put_bits(change.data(), box, 3, value ^ kSbox[value]);
    }
    const Vector substituted = state ^ change;
    state = {};
    constants->linear[round].add_product(substituted, state);
    constants->round_key[round + 1].add_product(extended, state);
  }
  return state;
}

}  // namespace

std::shared_ptr<const Constants> constants_of(const Cipher& cipher) {
  static Cache<Constants> cache;
  return cache.find({cipher.n, cipher.k, cipher.r}, [&] { return generate_constants(cipher); });
}

Bits encrypt(const Cipher& cipher, const Bits& key, const Bits& plaintext) {
  return encrypt_vector(cipher, key, plaintext);
}

WideBits encrypt_wide(const Cipher& cipher, const WideBits& key, const WideBits& plaintext) {
  return encrypt_vector(cipher, key, plaintext);
}

}  // namespace pqcsim::picnic

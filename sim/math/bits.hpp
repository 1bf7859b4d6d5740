#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

// Bit strings held in 64-bit limbs, lowest bit first, and the widths of hardware counters.
namespace pqcsim {

using Limb = std::uint64_t;
inline constexpr int kLimbBits = 64;

template <class T>
constexpr T ceil_div(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

constexpr std::size_t limbs_for(std::size_t bits) { return ceil_div<std::size_t>(bits, kLimbBits); }

/// As SystemVerilog's $clog2.
constexpr int ceil_log2(std::uint64_t value) {
  return value <= 1 ? 0 : kLimbBits - __builtin_clzll(value - 1);
}

/// Bits that tell `items` things apart; never zero.
constexpr int index_bits(std::uint64_t items) { return std::max(1, ceil_log2(items)); }

/// Bits that count from 0 to `most`; never zero.
constexpr int count_bits(std::uint64_t most) { return index_bits(most + 1); }

constexpr Limb low_mask(int bits) { return bits >= kLimbBits ? ~Limb{0} : (Limb{1} << bits) - 1; }

/// The lowest `bits` bits of `field`, read as two's complement.
constexpr std::int64_t sign_extend(Limb field, int bits) {
  const Limb sign = Limb{1} << (bits - 1);
  return static_cast<std::int64_t>(((field & low_mask(bits)) ^ sign) - sign);
}

/// The field of `width` bits, 1 to 64, at `offset`.
inline Limb get_bits(const Limb* limbs, std::size_t offset, int width) {
  const int shift = offset % kLimbBits;
  limbs += offset / kLimbBits;
  Limb field = limbs[0] >> shift;
  if (shift + width > kLimbBits) field |= limbs[1] << (kLimbBits - shift);
  return field & low_mask(width);
}

/// ORs `field`, which must fit in `width` bits, in at `offset`.
inline void put_bits(Limb* limbs, std::size_t offset, int width, Limb field) {
  const int shift = offset % kLimbBits;
  limbs += offset / kLimbBits;
  limbs[0] |= field << shift;
  if (shift + width > kLimbBits) limbs[1] |= field >> (kLimbBits - shift);
}

/// ORs `count` bits of `source` into `target`.
inline void copy_bits(Limb* target, std::size_t to, const Limb* source, std::size_t from,
                      std::size_t count) {
  for (std::size_t done = 0; done < count; done += kLimbBits) {
    const int width = std::min<std::size_t>(kLimbBits, count - done);
    put_bits(target, to + done, width, get_bits(source, from + done, width));
  }
}

/// ORs `count` fields of `width` bits into `limbs`, the first one lowest.
template <class T>
void pack_fields(Limb* limbs, const T* fields, std::size_t count, int width) {
  for (std::size_t i = 0; i < count; ++i) put_bits(limbs, i * width, width, fields[i]);
}

template <class T>
void unpack_fields(T* fields, const Limb* limbs, std::size_t count, int width) {
  for (std::size_t i = 0; i < count; ++i) fields[i] = get_bits(limbs, i * width, width);
}

inline std::vector<Limb> bytes_to_limbs(const std::vector<std::uint8_t>& bytes) {
  std::vector<Limb> limbs(limbs_for(8 * bytes.size()));
  pack_fields(limbs.data(), bytes.data(), bytes.size(), 8);
  return limbs;
}

inline std::vector<std::uint8_t> limbs_to_bytes(const Limb* limbs, std::size_t count) {
  std::vector<std::uint8_t> bytes(count);
  unpack_fields(bytes.data(), limbs, count, 8);
  return bytes;
}

}  // namespace pqcsim

#pragma once

#include <array>
#include <cstdint>

// One round of Keccak-f[1600] (FIPS 202, section 3).
namespace pqcsim::keccak {

inline constexpr int kLanes = 25;
inline constexpr int kRounds = 24;
inline constexpr int kStateBits = 1600;

/// Lane (x, y) is at x + 5y. A `Lane` may be a vector that holds several independent states.
template <class Lane>
using Lanes = std::array<Lane, kLanes>;
using State = Lanes<std::uint64_t>;

inline constexpr auto kRoundConstants = [] {
  std::array<std::uint64_t, kRounds> constants{};
  unsigned lfsr = 1;
  for (std::uint64_t& constant : constants) {
    for (int bit = 0; bit < 7; ++bit) {
      constant |= std::uint64_t{lfsr & 1U} << ((1U << bit) - 1);
      lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171);
    }
  }
  return constants;
}();

inline constexpr auto kRotations = [] {
  std::array<int, kLanes> rotations{};
  for (int step = 0, x = 1, y = 0; step < kLanes - 1; ++step) {
    rotations[x + 5 * y] = (step + 1) * (step + 2) / 2 % 64;
    const int next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
  }
  return rotations;
}();

/// `out` must not be `in`.
template <class Lane>
[[gnu::always_inline]] inline void apply_round(Lanes<Lane>& out, const Lanes<Lane>& in, int round) {
  Lane parity[5];
  Lane effect[5];
#pragma GCC unroll 5
  for (int x = 0; x < 5; ++x) parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
#pragma GCC unroll 5
  for (int x = 0; x < 5; ++x) {
    effect[x] = parity[(x + 4) % 5] ^ (parity[(x + 1) % 5] << 1) ^ (parity[(x + 1) % 5] >> 63);
  }
#pragma GCC unroll 5
  for (int y = 0; y < 5; ++y) {
    Lane row[5];
#pragma GCC unroll 5
    for (int x = 0; x < 5; ++x) {
      const int column = (x + 3 * y) % 5;
      const int rotation = kRotations[column + 5 * x];
      const Lane mixed = in[column + 5 * x] ^ effect[column];
      row[x] = (mixed << rotation) | (mixed >> (-rotation & 63));
    }
#pragma GCC unroll 5
    for (int x = 0; x < 5; ++x) out[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
  }
  out[0] ^= kRoundConstants[round];
}

}  // namespace pqcsim::keccak

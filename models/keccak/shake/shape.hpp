#pragma once

#include <algorithm>
#include <cstdint>

#include "models/keccak/sponge.hpp"
#include "sim/math/bits.hpp"

namespace pqcsim::keccak::shake {

/// The parameters of a keccak_hasher, and its schedule.
struct Shape {
  Variant variant;
  int rounds_per_cycle;
  int bus_width;

  int rate_bits() const { return 8 * variant.rate_bytes; }
  int word_bytes() const { return bus_width / 8; }
  int block_words() const { return rate_bits() / bus_width; }
  int permutation_cycles() const { return kRounds / rounds_per_cycle; }
  /// Bits of the count of bytes that goes with a message's last word.
  int size_bits() const { return count_bits(word_bytes()); }

  /// From a message's first word until the cycle before its last permutation starts.
  std::int64_t absorb_cycles(std::int64_t message_bytes) const {
    const std::int64_t later_blocks = message_bytes / variant.rate_bytes;
    return block_words() + later_blocks * std::max(block_words(), permutation_cycles());
  }
  /// The cycles after that in which no word comes out.
  std::int64_t permute_cycles(std::int64_t digest_words) const {
    const std::int64_t later_blocks = (digest_words - 1) / block_words();
    return permutation_cycles() + later_blocks * (permutation_cycles() - 1);
  }
};

}  // namespace pqcsim::keccak::shake

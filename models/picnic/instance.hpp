#pragma once

#include "models/keccak/sponge.hpp"
#include "models/picnic/cipher.hpp"

namespace pqcsim::picnic {

inline constexpr int kPlayers = 3;
inline constexpr int kSaltBytes = 32;

/// The byte in front of each use of the hash function.
enum Domain : std::uint8_t { kCommitment = 0, kChallenge = 1, kTapeSeed = 2, kCommittedSeed = 4 };

/// A parameter set of Picnic with the Fiat-Shamir transform. Sizes are in bytes.
struct Instance {
  Cipher cipher;
  keccak::Variant xof;
  int repetitions;
  std::uint8_t id;  ///< the first byte of a serialised key
  /// A reduced instance's LowMC ignores this many bits at the end of a key, share or plaintext.
  int spare_bits = 0;

  /// Of a state, a key and a seed alike.
  int block_bytes() const { return (cipher.n + spare_bits) / 8; }
  /// What LowMC takes of a key, share or plaintext.
  Bits cipher_bits(const Bits& block) const {
    Bits bits{};
    copy_bits(bits.data(), 0, block.data(), 0, cipher.n);
    return bits;
  }
  int digest_bytes() const { return 2 * block_bytes(); }
  int gates() const { return cipher.r * cipher.head(); }
  int transcript_bytes() const { return ceil_div(gates(), 8); }
  int challenge_bytes() const { return ceil_div(2 * repetitions, 8); }
  /// The last player's key share follows from the others', so its tape has masks alone.
  int tape_bytes(int player) const { return transcript_bytes() + (player < 2 ? block_bytes() : 0); }
  /// `last_shares` repetitions open the last player, and so carry its key share.
  double signature_bytes(double last_shares) const {
    return challenge_bytes() + kSaltBytes + last_shares * block_bytes() +
           repetitions * (digest_bytes() + transcript_bytes() + 2 * block_bytes());
  }
};

inline constexpr Instance kL1{{128, 128, 10, 20}, keccak::kShake128, 219, 1};
inline constexpr Instance kL5{{256, 256, 10, 38}, keccak::kShake256, 438, 5};

}  // namespace pqcsim::picnic

#pragma once

#include <array>

#include "models/picnic/core/shape.hpp"
#include "models/picnic/scheme.hpp"

// What passes between the units.
namespace pqcsim::picnic::core {

/// What the whole core shares during an operation.
struct Registers {
  /// The lanes of the MPC and commitment units hold the players from this one on.
  int first_player(int repetition) const { return verifies ? challenge_of(repetition) : 0; }
  int challenge_of(int repetition) const { return get_bits(challenge.data(), 2 * repetition, 2); }
  int lanes() const { return verifies ? 2 : kPlayers; }

  bool verifies = false;
  Bytes key;
  Bytes ciphertext;
  Bytes plaintext;
  Bytes message;
  Bytes salt;
  Bits challenge{};
};

inline int player_after(int player, int steps) { return (player + steps) % kPlayers; }

/// What the MPC starts a repetition from, by lane.
struct Tapes {
  std::array<Bits, kPlayers> key_shares{};
  std::array<Bits, kPlayers> masks{};
  Bits opened_transcript{};  ///< the second lane's, from the signature
};

/// What it leaves, by lane.
struct Views {
  std::array<Bits, kPlayers> key_shares{};
  std::array<Bits, kPlayers> transcripts{};
  std::array<Bits, kPlayers> output_shares{};
};

}  // namespace pqcsim::picnic::core

#include "models/picnic/scheme.hpp"

namespace pqcsim::picnic {
namespace {

using keccak::Sponge;

struct Player {
  Bytes seed;
  Bytes key_share;
  Bytes transcript;
  Bytes output_share;
  Bytes commitment;
};
using Repetition = std::array<Player, kPlayers>;

struct Challenge {
  std::vector<int> values;
  int pairs_scanned = 0;
};

int next(int player, int steps = 1) { return (player + steps) % kPlayers; }

Sponge hash(const Instance& instance, Domain domain) {
  return Sponge(instance.xof).absorb_byte(domain);
}

Bytes sum(Bytes total, const Bytes& a, const Bytes& b) {
  for (std::size_t i = 0; i < total.size(); ++i) total[i] ^= a[i] ^ b[i];
  return total;
}

/// Sets the key share of the first two players, and returns the masks.
Bits expand_tape(const Instance& instance, const Bytes& salt, int repetition, int index,
                 Player& player) {
  Sponge tape(instance.xof);
  tape.absorb(hash(instance, kTapeSeed).absorb(player.seed).squeeze(instance.digest_bytes()));
  tape.absorb(salt).absorb_integer(repetition, 2).absorb_integer(index, 2);
  tape.absorb_integer(instance.tape_bytes(index), 2);
  if (index < 2) player.key_share = tape.squeeze(instance.block_bytes());
  return to_bits(tape.squeeze(instance.transcript_bytes()));
}

/// Runs `count` players from `first` on. If that is two, the second's gates are its transcript's.
void simulate(const Instance& instance, const Bytes& plaintext,
              const std::array<Bits, kPlayers>& masks, int first, int count, Repetition& players) {
  const Cipher& cipher = instance.cipher;
  const auto constants = constants_of(cipher);
  const int given = count < kPlayers ? next(first) : -1;
  const auto for_players = [&](const auto& act) {
    for (int step = 0; step < count; ++step) act(next(first, step));
  };
  std::array<Bits, kPlayers> keys{};
  std::array<Bits, kPlayers> states{instance.cipher_bits(to_bits(plaintext))};
  std::array<Bits, kPlayers> transcripts{};
  if (given >= 0) transcripts[given] = to_bits(players[given].transcript);
  for_players([&](int j) {
    keys[j] = cipher.extend_key(instance.cipher_bits(to_bits(players[j].key_share)), j == 0);
    constants->round_key[0].add_product(keys[j], states[j]);
  });

  for (int round = 0; round < cipher.r; ++round) {
    for (int box = 0; box < cipher.head(); box += 3) {
      const int gate = round * cipher.head() + box;
      // Bits 0 to 2 of `left` are a, b, c and those of `right` b, c, a: the gates ab, bc, ca.
      Limb left[kPlayers] = {};
      Limb right[kPlayers] = {};
      for_players([&](int j) {
        const Limb cba = states[j][0] >> box;
        left[j] = ((cba >> 2) & 1) | (cba & 2) | (cba & 1) << 2;
        right[j] = left[j] >> 1 | (left[j] & 1) << 2;
      });
      for_players([&](int j) {
        const int peer = next(j);
        if (j != given) {
          const Limb mask =
              get_bits(masks[j].data(), gate, 3) ^ get_bits(masks[peer].data(), gate, 3);
          put_bits(transcripts[j].data(), gate, 3,
                   (left[j] & (right[j] ^ right[peer])) ^ (left[peer] & right[j]) ^ mask);
        }
        const Limb products = get_bits(transcripts[j].data(), gate, 3);
        const Limb a = left[j] & 1;
        const Limb b = right[j] & 1;
        const Limb change =
            (products & 2) << 1 | (a ^ products >> 2) << 1 | (a ^ b ^ (products & 1));
        states[j][0] ^= change << box;
      });
    }
    for_players([&](int j) {
      Bits mixed{};
      constants->linear[round].add_product(states[j], mixed);
      constants->round_key[round + 1].add_product(keys[j], mixed);
      states[j] = mixed;
    });
  }

  for_players([&](int j) {
    Player& player = players[j];
    player.transcript = to_bytes(transcripts[j], instance.transcript_bytes());
    player.output_share = to_bytes(states[j], instance.block_bytes());
    Sponge commitment = hash(instance, kCommitment);
    commitment.absorb(
        hash(instance, kCommittedSeed).absorb(player.seed).squeeze(instance.digest_bytes()));
    commitment.absorb(player.key_share).absorb(player.transcript).absorb(player.output_share);
    player.commitment = commitment.squeeze(instance.digest_bytes());
  });
}

Challenge derive_challenge(const Instance& instance, const std::vector<Repetition>& repetitions,
                           const PublicKey& owner, const Bytes& salt, const Bytes& message) {
  Sponge sponge = hash(instance, kChallenge);
  for (const auto field : {&Player::output_share, &Player::commitment}) {
    for (const Repetition& players : repetitions) {
      for (const Player& player : players) sponge.absorb(player.*field);
    }
  }
  sponge.absorb(owner.ciphertext).absorb(owner.plaintext).absorb(salt).absorb(message);
  Challenge challenge;
  for (;;) {
    const Bytes digest = sponge.squeeze(instance.digest_bytes());
    for (const std::uint8_t byte : digest) {
      for (int shift = 6; shift >= 0; shift -= 2) {
        ++challenge.pairs_scanned;
        if (const int value = (byte >> shift) & 3; value < kPlayers)
          challenge.values.push_back(value);
        if (challenge.values.size() == repetitions.size()) return challenge;
      }
    }
    sponge = hash(instance, kChallenge).absorb(digest);
  }
}

/// Whether the bits past the first `bits` are zero, as a signature's must be.
bool is_filled_with_zeros(const Bytes& bytes, int bits) {
  return (bytes.back() & low_mask(8 * bytes.size() - bits)) == 0;
}

}  // namespace

PublicKey public_key(const Instance& instance, const Bytes& key, const Bytes& plaintext) {
  const Bits ciphertext = encrypt(instance.cipher, instance.cipher_bits(to_bits(key)),
                                  instance.cipher_bits(to_bits(plaintext)));
  return {to_bytes(ciphertext, instance.block_bytes()), plaintext};
}

Signed sign(const Instance& instance, const Bytes& key, const PublicKey& owner,
            const Bytes& message) {
  Sponge seeds(instance.xof);
  seeds.absorb(key).absorb(message).absorb(owner.ciphertext).absorb(owner.plaintext);
  seeds.absorb_integer(instance.cipher.n, 2);
  std::vector<Repetition> repetitions(instance.repetitions);
  for (Repetition& players : repetitions) {
    for (Player& player : players) player.seed = seeds.squeeze(instance.block_bytes());
  }
  const Bytes salt = seeds.squeeze(kSaltBytes);

  for (int t = 0; t < instance.repetitions; ++t) {
    Repetition& players = repetitions[t];
    std::array<Bits, kPlayers> masks{};
    for (int j = 0; j < kPlayers; ++j) masks[j] = expand_tape(instance, salt, t, j, players[j]);
    players[2].key_share = sum(key, players[0].key_share, players[1].key_share);
    simulate(instance, owner.plaintext, masks, 0, kPlayers, players);
  }

  const Challenge challenge = derive_challenge(instance, repetitions, owner, salt, message);
  Bits packed{};
  pack_fields(packed.data(), challenge.values.data(), challenge.values.size(), 2);
  Bytes signature = to_bytes(packed, instance.challenge_bytes());
  append(signature, salt);
  for (int t = 0; t < instance.repetitions; ++t) {
    const Repetition& players = repetitions[t];
    const int first = challenge.values[t];
    append(signature, players[next(first, 2)].commitment);
    append(signature, players[next(first)].transcript);
    append(signature, players[first].seed);
    append(signature, players[next(first)].seed);
    if (first != 0) append(signature, players[2].key_share);
  }
  return {signature, challenge.pairs_scanned};
}

Verdict verify(const Instance& instance, const PublicKey& owner, const Bytes& message,
               const Bytes& signature) {
  if (signature.size() < instance.signature_bytes(0)) return {};
  auto position = signature.begin();
  const auto take = [&](int count) {
    position += count;
    return Bytes(position - count, position);
  };
  const Bytes packed = take(instance.challenge_bytes());
  std::vector<int> claimed(instance.repetitions);
  unpack_fields(claimed.data(), to_bits(packed).data(), claimed.size(), 2);
  const int last_shares = claimed.size() - std::count(claimed.begin(), claimed.end(), 0);
  if (std::count(claimed.begin(), claimed.end(), kPlayers) > 0 ||
      !is_filled_with_zeros(packed, 2 * instance.repetitions) ||
      signature.size() != instance.signature_bytes(last_shares)) {
    return {};
  }

  const Bytes salt = take(kSaltBytes);
  std::vector<Repetition> repetitions(instance.repetitions);
  for (int t = 0; t < instance.repetitions; ++t) {
    Repetition& players = repetitions[t];
    const int first = claimed[t];
    const int second = next(first);
    Player& hidden = players[next(first, 2)];
    hidden.commitment = take(instance.digest_bytes());
    players[second].transcript = take(instance.transcript_bytes());
    if (!is_filled_with_zeros(players[second].transcript, instance.gates())) return {};
    std::array<Bits, kPlayers> masks{};
    for (const int j : {first, second}) {
      players[j].seed = take(instance.block_bytes());
      masks[j] = expand_tape(instance, salt, t, j, players[j]);
    }
    if (first != 0) players[2].key_share = take(instance.block_bytes());
    simulate(instance, owner.plaintext, masks, first, 2, players);
    hidden.output_share =
        sum(owner.ciphertext, players[first].output_share, players[second].output_share);
  }
  const Challenge challenge = derive_challenge(instance, repetitions, owner, salt, message);
  return {true, challenge.values == claimed, challenge.pairs_scanned};
}

}  // namespace pqcsim::picnic

#pragma once

#include <cstdint>
#include <vector>

#include "models/glp/sparse_product.hpp"
#include "sim/design/operands.hpp"

// The GLP signature scheme. docs/designs/glp.core.md defines its sampling, hashing and layout.
namespace pqcsim::glp {

/// The sizes that follow from n, p and k.
struct Scheme {
  static constexpr int kWeight = 32;
  static constexpr int kSeedBytes = 32;
  static constexpr int kDrawBits = 24;
  /// The first byte of what is hashed says what for.
  enum Purpose : std::uint8_t { kConstant, kSecret, kMasks, kChallenge };

  Scheme(int n, std::int32_t p, std::int32_t k);

  struct Odds {
    double acceptance;  ///< of an attempt
    double columns;     ///< computed in the mean attempt, a failing one included
  };
  Odds odds() const;
  int signature_bits(int escapes) const {
    return 8 * hash_bytes + 2 * n + (n + escapes) * field_bits;
  }
  int signature_bytes() const;
  int public_key_bits() const { return n * residue_bits; }
  int secret_key_bits() const;

  int n;
  std::int32_t p;
  std::int32_t k;
  std::int32_t bound;      ///< k - 32: the range of z1 and z2
  std::int32_t divisor;    ///< 2 * bound + 1, which splits a residue into its high and low parts
  std::int32_t half;       ///< (p - 1) / 2
  std::int32_t most_high;  ///< high parts lie within this of zero
  std::int32_t draw_multiples;  ///< of 2k + 1 in 24 bits; a draw beyond them is skipped
  int residue_bits;
  int field_bits;  ///< of a coefficient of z1 in a signature
  int high_bytes;
  int group_bits;  ///< of the hash, for each term of the challenge
  int hash_bytes;
  int most_escapes;
};

/// Throws an InputError if the ring is unsuitable or signing would practically never end.
void check_scheme(const Params& params);

/// One coefficient's share of a signature, or of a key: the fields of a stream word.
struct Column {
  enum Tag { kSame, kUp, kDown, kEscape };

  std::int32_t residue = 0;  ///< of a or t
  std::int32_t first = 0;    ///< z1 + bound, or s1
  std::int32_t second = 0;   ///< z2 + bound if it escapes, or s2
  int tag = kSame;
};
using Columns = std::vector<Column>;

/// r = a*y1 + y2 with its operands: a candidate for a signature.
struct Entry {
  Poly r;
  Poly y1;
  Poly y2;
};

enum class Verdict { Accept, Range, Escapes, Invalid };

struct Attempt {
  Bytes hash;
  Verdict verdict = Verdict::Accept;
  int columns = 0;
  Columns signature;  ///< if accepted
};

/// The hash of the high parts of r, after `prefix`: the purpose byte and the message.
Bytes hash_high_parts(const Scheme& scheme, const Bytes& prefix, const Poly& r);
std::vector<Term> challenge(const Scheme& scheme, const Bytes& hash);
Attempt attempt_signature(const Scheme& scheme, const Ternary& s1, const Ternary& s2,
                          const Bytes& prefix, const Entry& candidate);
/// The compressed z2 that a signature's column stands for.
std::int32_t compressed_z2(const Scheme& scheme, const Column& column);
int count_escapes(const Columns& signature);

}  // namespace pqcsim::glp

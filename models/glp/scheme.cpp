#include "models/glp/scheme.hpp"

#include <algorithm>
#include <cmath>

#include "models/keccak/sponge.hpp"
#include "sim/design/error.hpp"
#include "sim/math/bits.hpp"
#include "sim/math/dispatch.hpp"

namespace pqcsim::glp {
namespace {

constexpr double kLeastAcceptance = 1e-3;

inline std::int32_t centred(const Scheme& scheme, std::int32_t value) {
  return value > scheme.half ? value - scheme.p : value < -scheme.half ? value + scheme.p : value;
}

inline std::int32_t high_part(const Scheme& scheme, std::int32_t centred_value) {
  // Doubles divide in vector registers, and exactly enough: the quotient is far below 2^53.
  const double lifted = centred_value + scheme.bound + scheme.most_high * scheme.divisor;
  return static_cast<std::int32_t>(lifted / scheme.divisor) - scheme.most_high;
}

void high_parts(std::int32_t* __restrict high, const std::int32_t* r, Scheme scheme) {
  for (int i = 0; i < scheme.n; ++i) high[i] = high_part(scheme, centred(scheme, r[i]));
}

/// Whether the verifier's w = r - z2 is so large that adding z2 might wrap modulo p.
inline bool is_escape(const Scheme& scheme, std::int32_t r, std::int32_t z2) {
  const std::int32_t distance = std::abs(r - z2);
  return std::min(distance, scheme.p - distance) > scheme.half - scheme.bound;
}

Column compress(const Scheme& scheme, std::int32_t r, std::int32_t z1, std::int32_t z2) {
  const std::int32_t bound = scheme.bound;
  if (is_escape(scheme, r, z2)) return {0, z1 + bound, z2 + bound, Column::kEscape};
  const std::int32_t w = centred(scheme, r - z2);
  const std::int32_t carried = w - scheme.divisor * high_part(scheme, w) + z2;
  return {0, z1 + bound, 0, (carried > bound) * Column::kUp + (carried < -bound) * Column::kDown};
}

}  // namespace

Scheme::Scheme(int n, std::int32_t p, std::int32_t k)
    : n(n),
      p(p),
      k(k),
      bound(k - kWeight),
      divisor(2 * bound + 1),
      half((p - 1) / 2),
      most_high((half + bound) / divisor),
      draw_multiples((1 << kDrawBits) / (2 * k + 1)),
      residue_bits(index_bits(p)),
      field_bits(count_bits(2 * bound)),
      high_bytes(ceil_div(ceil_log2(most_high) + 1, 8)),
      group_bits(ceil_log2(n / kWeight) + 1),
      hash_bytes(kWeight * group_bits / 8),
      most_escapes(ceil_div<std::int64_t>(std::int64_t{6} * bound * n, p)) {}

Scheme::Odds Scheme::odds() const {
  const double passes = std::pow(static_cast<double>(divisor) / (2 * k + 1), 2);
  const double escapes = 2.0 * bound / p;
  // After i columns: all in range; at most, and just, the allowed number of escapes.
  double in_range = 1;
  double within_limit = 1;
  double at_limit = std::pow(escapes, most_escapes);
  double columns = 0;
  for (int i = 0; i < n; ++i) {
    columns += in_range * within_limit;
    in_range *= passes;
    if (i < most_escapes) continue;
    within_limit -= escapes * at_limit;
    at_limit *= (1 - escapes) * (i + 1) / (i + 1 - most_escapes);
  }
  return {in_range * within_limit, columns};
}

int Scheme::signature_bytes() const { return ceil_div(signature_bits(most_escapes), 8); }

int Scheme::secret_key_bits() const { return 2 * static_cast<int>(std::ceil(n * std::log2(3.0))); }

void check_scheme(const Params& params) {
  check_ring(params);
  const double n = params["n"];
  const std::int64_t k = params["k"];
  const double least_pass = std::pow(kLeastAcceptance, 1 / (2 * n));
  const std::int64_t least_k = std::ceil(Scheme::kWeight / (1 - least_pass) - 0.5);
  if (k < least_k) {
    const double passes = std::max(0.0, 1 - Scheme::kWeight / (k + 0.5));
    throw InputError(text("params.k: with k = ", k, " and n = ", n,
                          " an attempt is in range with a chance of ", std::pow(passes, 2 * n),
                          ", so signing would practically never end. Allowed: ", least_k,
                          " or more, for a chance of at least ", kLeastAcceptance));
  }
  if (params["p"] <= 8 * k) {
    throw InputError(text("params.p: must be above 8k = ", 8 * k, ", got ", params["p"],
                          "; otherwise hardly any high part is left to hash"));
  }
}

Bytes hash_high_parts(const Scheme& scheme, const Bytes& prefix, const Poly& r) {
  Poly high(scheme.n);
  vectorised<high_parts>(high.data(), r.data(), scheme);
  Bytes bytes(high.begin(), high.end());
  if (const int width = scheme.high_bytes; width > 1) {
    bytes.resize(scheme.n * width);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = high[i / width] >> (8 * (i % width));
  }
  return keccak::Sponge(keccak::kShake256).absorb(prefix).absorb(bytes).squeeze(scheme.hash_bytes);
}

std::vector<Term> challenge(const Scheme& scheme, const Bytes& hash) {
  const std::vector<Limb> bits = bytes_to_limbs(hash);
  const int block = scheme.n / Scheme::kWeight;
  std::vector<Term> terms(Scheme::kWeight);
  for (int i = 0; i < Scheme::kWeight; ++i) {
    const int group = get_bits(bits.data(), i * scheme.group_bits, scheme.group_bits);
    terms[i] = {i * block + (group & (block - 1)), group >= block};
  }
  return terms;
}

Attempt attempt_signature(const Scheme& scheme, const Ternary& s1, const Ternary& s2,
                          const Bytes& prefix, const Entry& candidate) {
  Attempt attempt;
  attempt.hash = hash_high_parts(scheme, prefix, candidate.r);
  const std::vector<Term> c = challenge(scheme, attempt.hash);
  const Poly z1 = s1.multiply_add(c, candidate.y1);
  const Poly z2 = s2.multiply_add(c, candidate.y2);
  for (int i = 0, escapes = 0; i < scheme.n && attempt.verdict == Verdict::Accept; ++i) {
    attempt.columns = i + 1;
    if (std::max(std::abs(z1[i]), std::abs(z2[i])) > scheme.bound) {
      attempt.verdict = Verdict::Range;
    } else if (is_escape(scheme, candidate.r[i], z2[i]) && ++escapes > scheme.most_escapes) {
      attempt.verdict = Verdict::Escapes;
    }
  }
  if (attempt.verdict != Verdict::Accept) return attempt;
  attempt.signature.resize(scheme.n);
  for (int i = 0; i < scheme.n; ++i) {
    attempt.signature[i] = compress(scheme, candidate.r[i], z1[i], z2[i]);
  }
  return attempt;
}

std::int32_t compressed_z2(const Scheme& scheme, const Column& column) {
  const std::int32_t by_tag[] = {0, scheme.bound, -scheme.bound, column.second - scheme.bound};
  return by_tag[column.tag];
}

int count_escapes(const Columns& signature) {
  return std::count_if(signature.begin(), signature.end(),
                       [](const Column& column) { return column.tag == Column::kEscape; });
}

}  // namespace pqcsim::glp

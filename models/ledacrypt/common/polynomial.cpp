#include "models/ledacrypt/common/polynomial.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/design/error.hpp"
#include "sim/math/carryless.hpp"
#include "sim/math/dispatch.hpp"
#include "sim/run/context.hpp"

namespace pqcsim::ledacrypt {
namespace {

void clear_above(Polynomial& polynomial, int p) {
  polynomial.back() &= low_mask(p - (polynomial.size() - 1) * kLimbBits);
}

void xor_window(Limb* __restrict sum, const Limb* __restrict source, int shift, std::size_t limbs) {
  for (std::size_t i = 0; i < limbs; ++i) {
    sum[i] ^= (source[i] >> shift) | ((source[i + 1] << 1) << (kLimbBits - 1 - shift));
  }
}

}  // namespace

Polynomial read_polynomial(const Json& value, const std::string& field, int p) {
  const Bytes bytes = read_bytes(value, field, ceil_div(p, 8));
  if (p % 8 != 0 && bytes.back() >> (p % 8) != 0) {
    throw InputError(text(field, ": has bits set above x^", p - 1, "; with p = ", p,
                          " the last byte must be below ", 1 << (p % 8)));
  }
  return bytes_to_limbs(bytes);
}

std::string show_polynomial(const Polynomial& polynomial, int p) {
  return to_hex(limbs_to_bytes(polynomial.data(), ceil_div(p, 8)));
}

Polynomial random_polynomial(Random& random, int p) {
  Polynomial polynomial(limbs_for(p));
  for (Limb& limb : polynomial) limb = random.bits();
  clear_above(polynomial, p);
  return polynomial;
}

Polynomial all_ones(int p) {
  Polynomial polynomial(limbs_for(p), ~Limb{0});
  clear_above(polynomial, p);
  return polynomial;
}

Integers read_positions(const Json& value, const std::string& field, std::int64_t count,
                        std::int64_t limit) {
  Integers positions = read_integers(value, field, count, 0, limit - 1);
  Integers sorted = positions;
  std::sort(sorted.begin(), sorted.end());
  if (const auto twice = std::adjacent_find(sorted.begin(), sorted.end()); twice != sorted.end()) {
    throw InputError(text(field, ": ", *twice, " is given twice; positions must all differ"));
  }
  return positions;
}

void add_sparse_product(Polynomial& sum, const Polynomial& dense, const Integers& positions,
                        int p) {
  // With the operand written twice in a row, a rotation is a window into it.
  std::vector<Limb> twice(2 * dense.size() + 1);
  std::copy(dense.begin(), dense.end(), twice.begin());
  copy_bits(twice.data(), p, dense.data(), 0, p);
  std::size_t done = 0;
  for (const std::int64_t position : positions) {
    const std::size_t start = p - position;
    vectorised<xor_window>(sum.data(), &twice[start / kLimbBits], start % kLimbBits, sum.size());
    if (++done % 1024 == 0) poll_interrupt();
  }
  clear_above(sum, p);
}

void add_dense_product(Polynomial& sum, const Polynomial& a, const Polynomial& b, int p) {
  constexpr std::size_t kLimbsPerPoll = 512;
  std::vector<Limb> whole(2 * a.size() + 1);
  for (std::size_t first = 0; first < a.size(); first += kLimbsPerPoll) {
    const std::size_t limbs = std::min(kLimbsPerPoll, a.size() - first);
    add_carryless_product(&whole[first], &a[first], limbs, b.data(), b.size());
    poll_interrupt();
  }
  vectorised<xor_window>(sum.data(), whole.data(), 0, sum.size());
  vectorised<xor_window>(sum.data(), &whole[p / kLimbBits], p % kLimbBits, sum.size());
  clear_above(sum, p);
}

void add_monomials(Polynomial& sum, const Integers& positions) {
  for (const std::int64_t position : positions)
    sum[position / kLimbBits] ^= Limb{1} << position % kLimbBits;
}

}  // namespace pqcsim::ledacrypt

#include "models/glp/ring.hpp"

#include <algorithm>

#include "sim/design/error.hpp"
#include "sim/math/bits.hpp"
#include "sim/math/dispatch.hpp"
#include "sim/math/prime_field.hpp"

namespace pqcsim::glp {
namespace {

using Residue = std::uint32_t;

constexpr std::int64_t kLargestModulus = (1 << 30) - 1;

inline Residue reduce_once(Residue value, Residue p) { return std::min(value, value - p); }
inline Residue lift(std::int32_t value, Residue p) { return std::min<Residue>(value, value + p); }
inline Residue times(Residue value, Residue factor, Residue quotient, Residue p) {
  const Residue estimate = (std::uint64_t{value} * quotient) >> 32;
  return reduce_once(value * factor - estimate * p, p);
}

// Every stage has the same geometry (Pease's), so each one vectorises whatever its stride.
void forward_stage(Residue* __restrict out, const Residue* __restrict in,
                   const Ring::Factors* twiddles, Residue p) {
  const std::size_t half = twiddles->values.size();
  const Residue* const values = twiddles->values.data();
  const Residue* const quotients = twiddles->quotients.data();
  for (std::size_t j = 0; j < half; ++j) {
    const Residue product = times(in[half + j], values[j], quotients[j], p);
    out[2 * j] = reduce_once(in[j] + product, p);
    out[2 * j + 1] = reduce_once(in[j] + p - product, p);
  }
}

void inverse_stage(Residue* __restrict out, const Residue* __restrict in,
                   const Ring::Factors* twiddles, Residue p) {
  const std::size_t half = twiddles->values.size();
  const Residue* const values = twiddles->values.data();
  const Residue* const quotients = twiddles->quotients.data();
  for (std::size_t j = 0; j < half; ++j) {
    out[j] = reduce_once(in[2 * j] + in[2 * j + 1], p);
    out[half + j] = times(in[2 * j] + p - in[2 * j + 1], values[j], quotients[j], p);
  }
}

void scale_each(Residue* __restrict values, const Ring::Factors* by, Residue p) {
  const Residue* const factors = by->values.data();
  const Residue* const quotients = by->quotients.data();
  for (std::size_t i = 0, n = by->values.size(); i < n; ++i) {
    values[i] = times(values[i], factors[i], quotients[i], p);
  }
}

Residue power(std::uint64_t base, std::uint64_t exponent, Residue p) {
  std::uint64_t result = 1;
  for (; exponent != 0; exponent /= 2, base = base * base % p) {
    if (exponent % 2 != 0) result = result * base % p;
  }
  return result;
}

}  // namespace

Param declare_n(int least) {
  return Param::integer("n", least, kMostCoefficients, 512,
                        "Coefficients of a polynomial, a power of two");
}

Param declare_p() {
  return Param::integer("p", 3, kLargestModulus, 8383489,
                        "The modulus, a prime that is 1 modulo 2n");
}

Param declare_k() {
  return Param::integer("k", 2, (1 << 23) - 1, 16384, "Masks are drawn from -k to k");
}

void require_power_of_two(const Params& params, const std::string& name) {
  const std::int64_t above = std::int64_t{1} << ceil_log2(params[name]);
  if (above == params[name]) return;
  throw InputError(text("params.", name, ": must be a power of two, got ", params[name],
                        ". The nearest are ", above / 2, " and ", above));
}

void check_ring(const Params& params) {
  require_power_of_two(params, "n");
  const std::int64_t p = params["p"];
  const std::int64_t step = 2 * params["n"];
  if (p % step == 1 && is_prime(p)) return;

  std::vector<std::string> nearest;
  for (const std::int64_t direction : {-step, step}) {
    std::int64_t other = (p - 1) / step * step + 1 + std::max<std::int64_t>(direction, 0);
    while (other > 1 && !is_prime(other)) other += direction;
    if (other > 1 && other <= kLargestModulus) nearest.push_back(std::to_string(other));
  }
  throw InputError(text("params.p: must be a prime that is 1 modulo 2n = ", step, ", but ", p,
                        is_prime(p) ? text(" leaves ", p % step) : " is not prime",
                        ". Nearest that suit: ", join(nearest)));
}

Ring::Ring(int n, std::uint32_t p) : n_(n), p_(p) {
  Residue root = 0;  // of x^n + 1
  for (Residue base = 2; power(root, n, p) != p - 1; ++base) root = power(base, (p - 1) / 2 / n, p);
  Residues powers(2 * n, 1);
  for (int i = 1; i < 2 * n; ++i) powers[i] = std::uint64_t{powers[i - 1]} * root % p;
  std::vector<int> reversed(n);
  for (int i = 1; i < n; ++i) reversed[i] = (reversed[i / 2] + (i % 2) * n) / 2;

  for (int blocks = 1; blocks < n; blocks *= 2) {
    Residues forward(n / 2);
    Residues inverse(n / 2);
    for (int j = 0; j < n / 2; ++j) {
      const int exponent = reversed[blocks + (j & (blocks - 1))];
      forward[j] = powers[exponent];
      inverse[j] = powers[2 * n - exponent];
    }
    forward_.push_back(factors(std::move(forward)));
    inverse_.insert(inverse_.begin(), factors(std::move(inverse)));
  }
}

Ring::Factors Ring::factors(Residues values) const {
  Residues quotients(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    quotients[i] = (std::uint64_t{values[i]} << 32) / p_;
  }
  return {std::move(values), std::move(quotients)};
}

Ring::Residues Ring::transform(const Poly& poly, Residues& scratch) const {
  Residues values(n_);
  std::transform(poly.begin(), poly.end(), values.begin(),
                 [p = p_](std::int32_t value) { return lift(value, p); });
  for (const Factors& twiddles : forward_) {
    vectorised<forward_stage>(scratch.data(), values.data(), &twiddles, p_);
    values.swap(scratch);
  }
  return values;
}

Ring::Factors Ring::prepare(const Poly& a) const {
  Residues scratch(n_);
  Residues values = transform(a, scratch);
  // The inverse transform's division by n is done here, once.
  const std::uint64_t scale = power(n_, p_ - 2, p_);
  for (Residue& value : values) value = value * scale % p_;
  return factors(std::move(values));
}

Poly Ring::multiply_add(const Factors& a, const Poly& y1, const Poly& y2) const {
  Residues scratch(n_);
  Residues values = transform(y1, scratch);
  vectorised<scale_each>(values.data(), &a, p_);
  for (const Factors& twiddles : inverse_) {
    vectorised<inverse_stage>(scratch.data(), values.data(), &twiddles, p_);
    values.swap(scratch);
  }
  Poly result(n_);
  std::transform(values.begin(), values.end(), y2.begin(), result.begin(),
                 [p = p_](Residue x, std::int32_t y) { return reduce_once(x + lift(y, p), p); });
  return result;
}

}  // namespace pqcsim::glp

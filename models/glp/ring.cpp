#include "models/glp/ring.hpp"

#include <algorithm>

#include "sim/design/error.hpp"
#include "sim/math/prime_field.hpp"

namespace pqcsim::glp {
namespace {

using Residue = std::uint32_t;

constexpr std::int64_t kLargestModulus = (1 << 30) - 1;

inline Residue reduce_once(Residue value, Residue p) { return std::min(value, value - p); }
inline Residue lift(std::int32_t value, Residue p) { return std::min<Residue>(value, value + p); }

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

void check_ring(const Params& params) {
  require_power_of_two(params, "n");
  const std::int64_t p = params["p"];
  const std::int64_t step = 2 * params["n"];
  if (p % step == 1 && is_prime(p)) return;

  std::vector<std::string> nearest;
  for (const std::int64_t other : nearest_ntt_primes(p, step, kLargestModulus)) {
    nearest.push_back(std::to_string(other));
  }
  throw InputError(text("params.p: must be a prime that is 1 modulo 2n = ", step, ", but ", p,
                        is_prime(p) ? text(" leaves ", p % step) : " is not prime",
                        ". Nearest that suit: ", join(nearest)));
}

Ring::Ring(int n, std::uint32_t p) : n_(n), p_(p), ntt_(n, p, smallest_root_of_unity(2 * n, p)) {}

Ntt::Residues Ring::transform(const Poly& poly) const {
  Ntt::Residues values(n_);
  std::transform(poly.begin(), poly.end(), values.begin(),
                 [p = p_](std::int32_t value) { return lift(value, p); });
  ntt_.forward(values);
  return values;
}

Ring::Factors Ring::prepare(const Poly& a) const {
  Ntt::Residues values = transform(a);
  // The inverse transform's division by n is done here, once.
  const std::uint64_t scale = ntt_.inverse_scale();
  for (Residue& value : values) value = value * scale % p_;
  return ntt_.factors(std::move(values));
}

Poly Ring::multiply_add(const Factors& a, const Poly& y1, const Poly& y2) const {
  Ntt::Residues values = transform(y1);
  ntt_.scale(values, a);
  ntt_.unscaled_inverse(values);
  Poly result(n_);
  std::transform(values.begin(), values.end(), y2.begin(), result.begin(),
                 [p = p_](Residue x, std::int32_t y) { return reduce_once(x + lift(y, p), p); });
  return result;
}

}  // namespace pqcsim::glp

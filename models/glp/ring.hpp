#pragma once

#include <cstdint>
#include <vector>

#include "sim/design/checks.hpp"
#include "sim/design/params.hpp"
#include "sim/math/ntt.hpp"

namespace pqcsim::glp {

/// Coefficients from x^0 up: residues from 0 to p-1, or small signed values.
using Poly = std::vector<std::int32_t>;

inline constexpr const char* kSource =
    "Güneysu, Lyubashevsky, Pöppelmann: Practical Lattice-Based Cryptography: A Signature Scheme "
    "for Embedded Systems (slides, CHES 2012)";
inline constexpr int kMostCoefficients = 8192;

Param declare_n(int least);
Param declare_p();
Param declare_k();
using pqcsim::require_power_of_two;
/// Throws an InputError unless n is a power of two and p a prime that is 1 modulo 2n.
void check_ring(const Params& params);

/// Z_p[x]/(x^n + 1), with products by the number-theoretic transform.
class Ring {
 public:
  using Factors = Ntt::Factors;

  Ring(int n, std::uint32_t p);

  /// The transform of `a`, for any number of products with it.
  Factors prepare(const Poly& a) const;
  /// a * y1 + y2 as residues. The coefficients of y1 and y2 lie strictly between -p and p.
  Poly multiply_add(const Factors& a, const Poly& y1, const Poly& y2) const;

 private:
  Ntt::Residues transform(const Poly& poly) const;

  int n_;
  std::uint32_t p_;
  Ntt ntt_;
};

}  // namespace pqcsim::glp

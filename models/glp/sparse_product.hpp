#pragma once

#include <cstdint>
#include <vector>

#include "models/glp/ring.hpp"

namespace pqcsim::glp {

/// A coefficient of the challenge that is not zero.
struct Term {
  int position = 0;
  bool negative = false;
};

/// A polynomial with coefficients -1, 0 and 1, laid out for products with challenges.
class Ternary {
 public:
  explicit Ternary(const Poly& s);

  /// y + s * c over the integers, modulo x^n + 1.
  Poly multiply_add(const std::vector<Term>& c, const Poly& y) const;

 private:
  std::vector<std::int16_t> signed_copies_;  ///< s, -s, s: each shift of s or -s is a slice
};

}  // namespace pqcsim::glp

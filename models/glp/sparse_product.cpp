#include "models/glp/sparse_product.hpp"

#include "sim/math/dispatch.hpp"

namespace pqcsim::glp {
namespace {

void add_slice(std::int16_t* __restrict sums, const std::int16_t* slice, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) sums[i] += slice[i];
}

}  // namespace

Ternary::Ternary(const Poly& s) {
  for (const int sign : {1, -1, 1}) {
    for (const std::int32_t value : s) signed_copies_.push_back(sign * value);
  }
}

Poly Ternary::multiply_add(const std::vector<Term>& c, const Poly& y) const {
  const std::size_t n = y.size();
  std::vector<std::int16_t> sums(n);
  for (const Term& term : c) {
    const std::int16_t* slice = &signed_copies_[(term.negative ? n : 2 * n) - term.position];
    vectorised<add_slice>(sums.data(), slice, n);
  }
  Poly z(n);
  for (std::size_t i = 0; i < n; ++i) z[i] = y[i] + sums[i];
  return z;
}

}  // namespace pqcsim::glp

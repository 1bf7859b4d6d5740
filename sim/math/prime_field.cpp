#include "sim/math/prime_field.hpp"

#include <algorithm>

#include "sim/design/error.hpp"
#include "sim/math/dispatch.hpp"

namespace pqcsim {
namespace {

using Element = PrimeField::Element;

/// Shoup's multiplication by a fixed factor. `Wide` must hold 2q.
template <class Wide>
struct FixedFactor {
  FixedFactor(Element value, std::uint32_t modulus)
      : factor(value), quotient((std::uint32_t{value} << 16) / modulus), q(modulus) {}

  Wide reduce_once(Wide value) const { return std::min<Wide>(value, value - q); }
  Wide times(Element value) const {
    const Element estimate = (std::uint32_t{value} * quotient) >> 16;
    return reduce_once(std::uint32_t{value} * factor - std::uint32_t{estimate} * q);
  }

  Element factor;
  Element quotient;
  Wide q;
};

template <class Wide>
void scale_row(Element* out, const Element* row, FixedFactor<Wide> factor, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) out[i] = factor.times(row[i]);
}

template <class Wide>
void add_row_multiple(Element* __restrict row, const Element* __restrict other,
                      FixedFactor<Wide> factor, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    row[i] = factor.reduce_once(row[i] + factor.times(other[i]));
}

void subtract_rows(Element* out, const Element* row, const Element* other, Element q,
                   std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) out[i] = row[i] - other[i] + (row[i] < other[i] ? q : 0);
}

constexpr std::uint32_t kNarrowLimit = 1U << 15;

}  // namespace

bool is_prime(std::int64_t value) {
  for (std::int64_t divisor = 2; divisor * divisor <= value; ++divisor) {
    if (value % divisor == 0) return false;
  }
  return value >= 2;
}

void require_prime(const char* field, std::int64_t value) {
  if (is_prime(value)) return;
  std::int64_t below = value;
  std::int64_t above = value;
  while (below > 2 && !is_prime(below)) --below;
  while (!is_prime(above)) ++above;
  throw InputError(
      text(field, ": must be prime, got ", value, ". The nearest are ", below, " and ", above));
}

std::vector<Element> PrimeField::inverses() const {
  std::vector<Element> table(q_);
  table[1] = 1;
  for (std::uint32_t x = 2; x < q_; ++x) table[x] = (q_ - q_ / x) * table[q_ % x] % q_;
  return table;
}

void PrimeField::scale(Element* out, const Element* row, Element factor, std::size_t count) const {
  if (q_ < kNarrowLimit) {
    vectorised<scale_row<Element>>(out, row, FixedFactor<Element>(factor, q_), count);
  } else {
    vectorised<scale_row<std::uint32_t>>(out, row, FixedFactor<std::uint32_t>(factor, q_), count);
  }
}

void PrimeField::subtract(Element* out, const Element* row, const Element* other,
                          std::size_t count) const {
  vectorised<subtract_rows>(out, row, other, static_cast<Element>(q_), count);
}

void PrimeField::subtract_multiple(Element* row, const Element* other, Element factor,
                                   std::size_t count) const {
  const Element negated = factor == 0 ? 0 : q_ - factor;
  if (q_ < kNarrowLimit) {
    vectorised<add_row_multiple<Element>>(row, other, FixedFactor<Element>(negated, q_), count);
  } else {
    const FixedFactor<std::uint32_t> wide(negated, q_);
    vectorised<add_row_multiple<std::uint32_t>>(row, other, wide, count);
  }
}

}  // namespace pqcsim

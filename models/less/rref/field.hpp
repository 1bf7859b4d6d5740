#pragma once

#include <vector>

#include "sim/math/binary_field.hpp"
#include "sim/math/prime_field.hpp"

namespace pqcsim::less::rref {

/// The polynomial of GF(16) or GF(256), as MAYO and UOV have it; 0 for any other q.
constexpr unsigned field_polynomial(int q) { return q == 16 ? 0x13 : q == 256 ? 0x11b : 0; }

/// PrimeField's row arithmetic, in a prime field or in one of those two.
class Field {
 public:
  using Element = PrimeField::Element;

  explicit Field(int q);

  std::vector<Element> inverses() const;
  void scale(Element* out, const Element* row, Element factor, std::size_t count) const;
  void subtract(Element* out, const Element* row, const Element* other, std::size_t count) const;
  void subtract_multiple(Element* row, const Element* other, Element factor,
                         std::size_t count) const;

 private:
  PrimeField prime_;
  const BinaryField* binary_;
};

}  // namespace pqcsim::less::rref

#include "models/less/rref/field.hpp"

#include <algorithm>
#include <functional>

namespace pqcsim::less::rref {

Field::Field(int q)
    : prime_(q),
      binary_(field_polynomial(q) == 0 ? nullptr : &BinaryField::of(field_polynomial(q))) {}

std::vector<Field::Element> Field::inverses() const {
  if (binary_ == nullptr) return prime_.inverses();
  std::vector<Element> table(binary_->size());
  for (std::size_t x = 0; x < table.size(); ++x) table[x] = binary_->inverse(x);
  return table;
}

void Field::scale(Element* out, const Element* row, Element factor, std::size_t count) const {
  if (binary_ == nullptr) return prime_.scale(out, row, factor, count);
  if (out != row) std::copy_n(row, count, out);
  // In characteristic 2, f * row = row - (f + 1) * row.
  subtract_multiple(out, row, factor ^ 1, count);
}

void Field::subtract(Element* out, const Element* row, const Element* other,
                     std::size_t count) const {
  if (binary_ == nullptr) return prime_.subtract(out, row, other, count);
  std::transform(row, row + count, other, out, std::bit_xor<Element>());
}

void Field::subtract_multiple(Element* row, const Element* other, Element factor,
                              std::size_t count) const {
  if (binary_ == nullptr) return prime_.subtract_multiple(row, other, factor, count);
  // An element's spare byte is zero and stays so, which lets the row be worked on as bytes.
  static_assert(PrimeField::kBlock * sizeof(Element) % BinaryField::kVector == 0);
  binary_->add_multiple(reinterpret_cast<BinaryField::Element*>(row),
                        reinterpret_cast<const BinaryField::Element*>(other), factor,
                        count * sizeof(Element));
}

}  // namespace pqcsim::less::rref

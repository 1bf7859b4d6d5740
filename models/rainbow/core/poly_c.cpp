#include "models/rainbow/core/poly_c.hpp"

#include <functional>
#include <numeric>

namespace pqcsim::rainbow::core {

PolyC::PolyC(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      shape_(shape),
      products_(shape.lanes),
      marks_(shape.n + 1),
      y_(shape.m),
      row_(shape.o + 1) {}

const Element* PolyC::matrix_row() {
  if (!stores() || (store_.block != kLayer1 && store_.block != kLayer2)) return nullptr;
  for (int column = 0; column <= shape_.o; ++column) row_[column] = sum(column);
  row_.back() ^= y_.front();
  return row_.data();
}

void PolyC::pack_result(bool verifies, Limb* words) const {
  if (verifies) return pack_fields(words, y_.data(), shape_.m, shape_.bits);
  // An affine map's sum 0 is that of its offset.
  for (int i = 0; i < shape_.n; ++i) put_bits(words, i * shape_.bits, shape_.bits, sum(i + 1));
}

void PolyC::scan() {
  const BlockShape& block = shape_.blocks[scan_.block];
  const int first = scan_.line * shape_.lanes;
  int lane = 0;
  const auto run_to = [&](int end) {
    carry_ = std::accumulate(products_.begin() + lane, products_.begin() + end, carry_,
                             std::bit_xor<Element>());
    lane = end;
  };
  for (int mark = std::min(first / block.period, block.sums - 1);
       mark < block.sums && block.end_of(mark) <= first + shape_.lanes; ++mark) {
    run_to(block.end_of(mark) - first);
    marks_[mark] = carry_;
  }
  run_to(shape_.lanes);
}

void PolyC::store() {
  if (store_.block == kAffine1) {
    for (int i = 0; i < shape_.m; ++i) y_[i] = sum(i + 1);
  } else {
    std::copy(y_.begin() + 1, y_.end(), y_.begin());
    y_.back() = sum(0);
  }
}

void PolyC::commit(const Step& step, Elements& products) {
  count_busy(scan_.uses_key_line() || stores());
  if (stores()) store();
  if (scan_.uses_key_line()) scan();
  if (!scan_.uses_key_line() || scan_.last_line) carry_ = 0;
  store_ = scan_;
  scan_ = step;
  if (step.multiplies()) products_.swap(products);
}

void PolyC::probe(Probes& probes) const {
  const auto add = [&](const char* name, const Elements& elements) {
    probes.add_wide(name, elements.size() * shape_.bits, [this, &elements](Limb* out) {
      pack_fields(out, elements.data(), elements.size(), shape_.bits);
    });
  };
  add("product_q", products_);
  add("marks_q", marks_);
  add("y_q", y_);
  probes.add("carry_q", carry_, shape_.bits);
}

}  // namespace pqcsim::rainbow::core

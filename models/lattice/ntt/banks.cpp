#include "models/lattice/ntt/banks.hpp"

namespace pqcsim::lattice::ntt {

Banks::Banks(const sc_core::sc_module_name& name, const Shape& shape, int domain)
    : Unit(name), shape_(shape), domain_(domain), words_(std::size_t{2} * shape.n) {}

void Banks::read(const Step& step, Window& operands) const {
  const int lanes = shape_.butterflies;
  const std::uint32_t* const upper = &words_[start_of(step.upper_row)];
  const std::uint32_t* const lower = &words_[start_of(step.lower_row)];
  if (!step.unshuffles) {
    for (int lane = 0; lane < lanes; ++lane) {
      operands[lane] = upper[lane];
      operands[lanes + lane] = lower[lane];
    }
    return;
  }
  for (int lane = 0, half = lanes / 2; lane < half; ++lane) {
    operands[lane] = upper[2 * lane];
    operands[half + lane] = lower[2 * lane];
    operands[lanes + lane] = upper[2 * lane + 1];
    operands[lanes + half + lane] = lower[2 * lane + 1];
  }
}

void Banks::write(const Step& step, const Window& results) {
  const int lanes = shape_.butterflies;
  const int beside = step.writes_beside ? 1 : 0;
  std::uint32_t* const upper = &words_[start_of(step.upper_row ^ beside)];
  std::uint32_t* const lower = &words_[start_of(step.lower_row ^ beside)];
  count_busy(true);
  if (!step.shuffles) {
    for (int lane = 0; lane < lanes; ++lane) {
      if (step.writes_upper) upper[lane] = results[lane];
      if (step.writes_lower) lower[lane] = results[lanes + lane];
    }
    return;
  }
  for (int lane = 0, half = lanes / 2; lane < half; ++lane) {
    upper[2 * lane] = results[lane];
    lower[2 * lane] = results[half + lane];
    upper[2 * lane + 1] = results[lanes + lane];
    lower[2 * lane + 1] = results[lanes + half + lane];
  }
}

}  // namespace pqcsim::lattice::ntt

#include "models/ledacrypt/encrypt/error.hpp"

#include <cmath>

namespace pqcsim::ledacrypt::encrypt {
namespace {

double log_choose(double n, double k) {
  return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

}  // namespace

std::vector<int> worst_weights(const Shape& shape) {
  std::vector<int> weights(shape.n0);
  weights[0] = shape.t;
  for (int block = 1; block < shape.products && weights[0] > 1; ++block) {
    --weights[0];
    ++weights[block];
  }
  return weights;
}

Integers draw_error(const Shape& shape, Random& random) {
  if (shape.spread == Shape::Spread::Random)
    return random.distinct_below(shape.t, shape.n0 * shape.p);
  Integers error;
  std::int64_t first = 0;
  for (const int weight : worst_weights(shape)) {
    for (const std::int64_t position : random.distinct_below(weight, shape.p))
      error.push_back(first + position);
    first += shape.p;
  }
  return error;
}

double mean_rounds_per_block(const Shape& shape, int cores) {
  // A block's weight is hypergeometric.
  const double others = static_cast<double>(shape.products) * shape.p;
  const double all = log_choose(others + shape.p, shape.t);
  double mean = 0;
  for (int weight = 1; weight <= shape.t; ++weight) {
    const double chance =
        std::exp(log_choose(shape.p, weight) + log_choose(others, shape.t - weight) - all);
    mean += chance * ceil_div(weight, cores);
  }
  return mean;
}

}  // namespace pqcsim::ledacrypt::encrypt

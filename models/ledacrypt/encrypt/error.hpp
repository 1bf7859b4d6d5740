#pragma once

#include "models/ledacrypt/encrypt/shape.hpp"
#include "sim/math/random.hpp"

// How the error's weight spreads over its blocks.
namespace pqcsim::ledacrypt::encrypt {

/// The blocks' weights that cost the sparse multiplier the most rounds, however many cores it has:
/// a single position in each product after the first, and the rest in the first.
std::vector<int> worst_weights(const Shape& shape);
/// Ascending positions below n0 * p, spread as the shape asks.
Integers draw_error(const Shape& shape, Random& random);
/// The mean of ceil(weight / cores) for one block of a uniformly random error.
double mean_rounds_per_block(const Shape& shape, int cores);

}  // namespace pqcsim::ledacrypt::encrypt

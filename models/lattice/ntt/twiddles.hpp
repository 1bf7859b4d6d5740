#pragma once

#include <vector>

#include "models/lattice/ntt/shape.hpp"

namespace pqcsim::lattice::ntt {

/// The word of the twiddle ROM for a step. Layers across rows share the first words; each layer
/// within a row has its own.
inline int twiddle_address(const Shape& shape, int stride_bit, int step, bool inverts) {
  const int across = stride_bit - shape.lane_bits;
  const int row = across >= 0 ? (shape.steps + step) >> across : (1 - across) * shape.steps + step;
  return 2 * row + (inverts ? 1 : 0);
}

/// The ROM's words one after another, each with a factor for every butterfly.
std::vector<std::uint32_t> twiddle_table(const Shape& shape);

}  // namespace pqcsim::lattice::ntt

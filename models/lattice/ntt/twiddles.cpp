#include "models/lattice/ntt/twiddles.hpp"

#include "sim/math/ntt.hpp"

namespace pqcsim::lattice::ntt {
namespace {

/// The number in FIPS 203 and 204 of the zeta that a butterfly uses.
int zeta_index(const Shape& shape, int stride_bit, int step, int lane) {
  if (stride_bit >= shape.lane_bits) return (shape.steps + step) >> (stride_bit - shape.lane_bits);
  // Each shuffle has moved one more bit of the block's number to the bottom of the lane's.
  const int blocks = shape.butterflies >> stride_bit;
  return (shape.steps + step) * blocks + lane % blocks;
}

}  // namespace

std::vector<std::uint32_t> twiddle_table(const Shape& shape) {
  const auto transform = Ntt::shared(shape.n, shape.q, shape.root);
  const Ntt::Residues& zetas = transform->zetas();
  const Barrett modulus(shape.q);
  std::vector<std::uint32_t> table(std::size_t{1} * shape.twiddle_words * shape.butterflies);
  for (int stride_bit = 0; stride_bit <= shape.highest_stride_bit; ++stride_bit) {
    const int blocks = shape.n >> (stride_bit + 1);
    for (int step = 0; step < shape.steps; ++step) {
      const int forward = twiddle_address(shape, stride_bit, step, false) * shape.butterflies;
      const int inverse = twiddle_address(shape, stride_bit, step, true) * shape.butterflies;
      for (int lane = 0; lane < shape.butterflies; ++lane) {
        const int index = zeta_index(shape, stride_bit, step, lane);
        if (stride_bit < shape.lowest_stride_bit) {
          // The missing layer's words hold -gamma, for a pair that is taken modulo x^2 - gamma.
          table[forward + lane] = index % 2 == 0 ? shape.q - zetas[index / 2] : zetas[index / 2];
        } else {
          table[forward + lane] = zetas[index];
          table[inverse + lane] = modulus.halve(shape.q - zetas[3 * blocks - 1 - index]);
        }
      }
    }
  }
  return table;
}

}  // namespace pqcsim::lattice::ntt

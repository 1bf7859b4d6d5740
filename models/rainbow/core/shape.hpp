#pragma once

#include <array>

#include "models/rainbow/lss/shape.hpp"

namespace pqcsim::rainbow::core {

/// The kinds of block in a key, numbered as in rainbow_pkg.sv.
enum Block : unsigned { kAffine2, kAffine1, kLayer1, kLayer2, kPublic };

/// An affine map or one polynomial in the key memory: `rows` rows of `period` elements, each of
/// which gives one sum. A polynomial ends with one more sum, over its terms without oil.
struct BlockShape {
  static BlockShape affine(int size, int lanes) { return {size, size, size + 1, false, lanes}; }
  static BlockShape polynomial(int known, int oil, int lanes) {
    return {known, known + 1, oil, true, lanes};
  }

  int known;  ///< the variables whose values the block is applied to
  int period;
  int rows;
  bool is_polynomial;
  int lanes;

  int elements = rows * period + (is_polynomial ? period * (period + 1) / 2 : 0);
  int lines = ceil_div(elements, lanes);
  int sums = rows + (is_polynomial ? 1 : 0);
  /// A polynomial's leading elements, whose operands are single variables.
  int head = is_polynomial ? rows * period + ceil_div(period, 2) : 0;

  /// One past the last element of a sum.
  int end_of(int sum) const { return sum < rows ? (sum + 1) * period : elements; }
};

/// The parameters and the sizes that follow from them.
struct Shape {
  explicit Shape(const Params& params)
      : solver(params, "o1"), v1(params.integer("v1")), lanes(params.integer("line_width")) {}

  SolverShape solver;
  int v1;
  int lanes;

  int bits = solver.bits;
  int o = solver.n;
  int m = 2 * o;
  int n = v1 + m;
  int line_bits = lanes * bits;
  int line_words = limbs_for(line_bits);
  std::array<BlockShape, 5> blocks = {BlockShape::affine(n, lanes), BlockShape::affine(m, lanes),
                                      BlockShape::polynomial(v1, o, lanes),
                                      BlockShape::polynomial(v1 + o, o, lanes),
                                      BlockShape::polynomial(n, 0, lanes)};
  int private_lines = blocks[kAffine1].lines + o * (blocks[kLayer1].lines + blocks[kLayer2].lines) +
                      blocks[kAffine2].lines;
  int public_lines = m * blocks[kPublic].lines;
  int key_lines = std::max(private_lines, public_lines);
  int monomial_lines = std::max(blocks[kLayer2].lines, blocks[kPublic].lines);
  /// Counts the lines of a block; the second affine map is the longest.
  int line_index_bits = index_bits(blocks[kAffine2].lines);

  int bytes_of(int elements) const { return ceil_div(elements, 8 / bits); }
  int words_of(int elements) const { return limbs_for(elements * bits); }
};

}  // namespace pqcsim::rainbow::core

#pragma once

#include <cstdint>

#include "models/ledacrypt/common/multiplier.hpp"

namespace pqcsim::ledacrypt::ddm {

/// The values of `phase_o`.
enum Phase : unsigned {
  kCommand,
  kClear,
  kLoad,
  kRequest,
  kProducts,
  kDrain,
  kReduce,
  kAcknowledge,
  kOutput
};

/// The parameters and the sizes that follow from them.
///
/// Karatsuba splits each operand into `parts` and needs `products` products of sums of parts.
/// Digit i of a product's number in base 3 says what it takes at level i: the low half (0), the
/// sum of both halves (1) or the high half (2).
struct Shape : Layout {
  explicit Shape(const Params& params)
      : Layout(params),
        levels(params.integer("karatsuba_levels")),
        multipliers(params.integer("multipliers")) {}

  /// Bit b: part b is in the operands of that product.
  unsigned parts_of(int product) const {
    unsigned chosen = 1;
    for (int level = 0; level < levels; ++level, product /= 3) {
      chosen = (product % 3 < 2 ? chosen : 0) | (product % 3 > 0 ? chosen << (1 << level) : 0);
    }
    return chosen;
  }
  /// Bit b: that product is added to the whole one at a distance of b parts.
  unsigned places_of(int product) const {
    unsigned places = 1;
    for (int level = 0; level < levels; ++level, product /= 3) {
      const int half = 1 << level;
      places = places << half ^ (product % 3 == 1 ? 0 : places << (product % 3) * half);
    }
    return places;
  }

  int levels, multipliers;

  int parts = 1 << levels;
  int part_words = ceil_div(words, parts);
  int products = (levels > 0 ? 3 : 1) * (levels > 1 ? 3 : 1) * (levels > 2 ? 3 : 1);
  int units = std::min(multipliers, products);
  int rounds = products / units;
  int part_address_bits = index_bits(part_words);
};

/// A word's place among parts, or among the halves of products, which are as long.
struct Place {
  int part = 0;
  int offset = 0;

  Place next(const Shape& shape) const {
    return offset + 1 == shape.part_words ? Place{part + 1, 0} : Place{part, offset + 1};
  }
};

/// One multiplication of two words, on its way from the operand memories to the accumulators.
struct Slot {
  bool valid = false;
  bool ends_column = false;
  int round = 0;
  unsigned live_a = 0;  ///< bit b: part b has a word at this offset, rather than padding
  unsigned live_b = 0;
};

/// One word of the unreduced product, on its way to the result.
struct Fold {
  bool adds = false;
  bool is_upper = false;  ///< it lies above x^p, and so is shifted down
  int part = 0;
  int address = 0;
};

}  // namespace pqcsim::ledacrypt::ddm

#pragma once

#include "models/ledacrypt/common/multiplier.hpp"

namespace pqcsim::ledacrypt::encrypt {

enum EncryptStream { kStartStream, kKeyStream, kErrorStream, kMessageStream };

/// The parameters and the sizes that follow from them.
struct Shape : Layout {
  enum class Multiplier { Sparse, Dense };
  enum class Spread { Worst, Random };

  explicit Shape(const Params& params)
      : Layout(params),
        n0(params.integer("n0")),
        t(params.integer("t")),
        is_dense(params.choice<Multiplier>("multiplier") == Multiplier::Dense),
        spread(params.choice<Spread>("spread")) {}

  int n0, t;
  bool is_dense;
  Spread spread;

  int products = n0 - 1;
  int weight_bits = count_bits(t);
  /// A word of the error stream is a block's weight or one of its positions.
  int error_bits = std::max(weight_bits, position_bits);
};

}  // namespace pqcsim::ledacrypt::encrypt

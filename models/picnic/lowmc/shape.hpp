#pragma once

#include <vector>

#include "models/picnic/cipher.hpp"
#include "sim/design/params.hpp"

namespace pqcsim::picnic::lowmc {

/// In the order of the choices of `constants`.
enum class Form { Optimised, ReducedKeys, Plain };

struct Shape {
  /// Reads the knobs that `layer_knobs` declares.
  Shape(const Cipher& cipher, const Params& params, bool unrolled = false);

  bool reduces_keys() const { return form != Form::Plain; }
  /// With a full S-box layer there is no tail to simplify.
  bool splits_linear() const { return form == Form::Optimised && cipher.tail() > 0; }
  int whitening_rows() const { return cipher.n + (reduces_keys() ? cipher.head() : 0); }
  int key_rows() const { return reduces_keys() ? cipher.head() : cipher.n; }
  int linear_rows() const { return splits_linear() ? cipher.head() : cipher.n; }
  /// The rows of a matrix that each pass takes, so that all of a round's matrices end together.
  int lanes(int rows) const { return ceil_div(rows, passes); }
  /// The size of the constants, without index lists or padding.
  std::int64_t constant_bits() const;

  Cipher cipher;
  Form form;
  bool in_bram;
  bool unrolled;
  int passes;  ///< cycles in which a linear layer is applied
};

/// The knobs of the linear layer, which picnic.core shares.
std::vector<Param> layer_knobs();
void check_layer_knobs(const Cipher& cipher, const Params& params);

}  // namespace pqcsim::picnic::lowmc

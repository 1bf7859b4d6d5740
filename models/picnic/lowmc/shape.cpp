#include "models/picnic/lowmc/shape.hpp"

#include "sim/design/error.hpp"

namespace pqcsim::picnic::lowmc {

Shape::Shape(const Cipher& cipher, const Params& params, bool unrolled)
    : cipher(cipher),
      form(params.choice<Form>("constants")),
      in_bram(params.flag("matrices")),
      unrolled(unrolled),
      passes(in_bram ? ceil_div(cipher.n, params.integer("rows_per_cycle")) : 1) {}

std::int64_t Shape::constant_bits() const {
  const std::int64_t n = cipher.n;
  const std::int64_t r = cipher.r;
  const std::int64_t s = cipher.head();
  const std::int64_t keys =
      reduces_keys() ? (n + r * s) * (cipher.k + 1) : (r + 1) * n * cipher.k + r * n;
  return keys + (splits_linear() ? n * n + (r - 1) * s * (2 * n - s) : r * n * n);
}

std::vector<Param> layer_knobs() {
  return {Param::choice("constants", {"optimised", "reduced_keys", "plain"},
                        "Both reductions of the constants, that of the round keys alone, or none")
              .knob(),
          Param::choice("matrices", {"lut", "bram"}, "Where the matrices of the rounds are kept")
              .knob(),
          Param::integer("rows_per_cycle", 1, kWidestBlock, 1,
                         "With the matrices in block RAM: bits of the block worked out in a cycle")
              .knob()};
}

void check_layer_knobs(const Cipher& cipher, const Params& params) {
  const std::int64_t rows = params["rows_per_cycle"];
  if (!params.flag("matrices") && rows != 1) {
    throw InputError(
        text("params.rows_per_cycle: needs matrices=bram, since LUTs give all rows at "
             "once; got ",
             rows));
  }
  if (rows > cipher.n) {
    throw InputError(
        text("params.rows_per_cycle: must be from 1 to n = ", cipher.n, ", got ", rows));
  }
}

}  // namespace pqcsim::picnic::lowmc

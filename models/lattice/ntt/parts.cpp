#include "models/lattice/ntt/parts.hpp"

#include <algorithm>

#include "models/lattice/ntt/twiddles.hpp"
#include "sim/design/error.hpp"
#include "sim/design/rtl_files.hpp"

namespace pqcsim::lattice::ntt {

Cycles::Cycles(const Shape& shape, Transform operation, bool keeps_b) : drain(shape.depth - 1) {
  // A result can be read `depth` cycles after its step, and the next pass wants it after `gap`.
  const auto wait = [&](int gap) { stall += std::max(0, shape.depth - gap); };
  // Between this layer and the one of half its stride, a result moves by so many steps.
  const auto lead = [&](int stride_bit) { return (1 << stride_bit) / (2 * shape.butterflies); };
  const auto run_layers = [&](int steps) {
    for (int bit = shape.highest_stride_bit; bit > shape.lowest_stride_bit; --bit) {
      wait(steps - lead(bit));
    }
    return steps * (shape.highest_stride_bit - shape.lowest_stride_bit + 1);
  };

  const bool multiplies = operation == Transform::Multiply;
  if (operation != Transform::Inverse) {
    forward = run_layers(multiplies && !keeps_b ? 2 * shape.steps : shape.steps);
  }
  if (operation != Transform::Forward) inverse = run_layers(shape.steps);
  if (!multiplies) return;
  product = (shape.has_pairs ? 5 : 2) * shape.steps;
  wait(shape.steps);
  wait(shape.steps);
  if (shape.has_pairs) wait(shape.steps - lead(1));
}

void check_butterflies(const std::string& field, std::int64_t butterflies, std::int64_t n) {
  std::vector<std::string> served;
  for (int count = 1; count <= Shape::kMostButterflies && count <= n / 2; count *= 2) {
    if (count == butterflies) return;
    served.push_back(std::to_string(count));
  }
  throw InputError(text(field, ": the banks cannot serve ", butterflies, " butterflies at n = ", n,
                        ". These counts work: ", join(served)));
}

RtlSources transformer_rtl(const Shape& shape) {
  const std::vector<std::uint32_t> table = twiddle_table(shape);
  Words words(shape.butterflies * shape.width);
  for (std::size_t first = 0; first < table.size(); first += shape.butterflies) {
    pack_fields(words.append(), &table[first], shape.butterflies, shape.width);
  }
  RtlFiles files;
  files
      .shared({"pkg", "delay", "ram", "rom", "mux4", "select", "mod_add", "mod_sub", "fold_table",
               "deep_mod_mul"})
      .modules("models/lattice/ntt/rtl/lattice_ntt_",
               {"pkg", "sequencer", "banks", "butterfly", "transformer"});
  return {"", files.list(), {{"TwiddleFile", "lattice_ntt_twiddles.hex", words}}};
}

}  // namespace pqcsim::lattice::ntt

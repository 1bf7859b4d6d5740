#include "models/ledacrypt/ddm/parts.hpp"

#include "models/ledacrypt/ddm/top.hpp"
#include "sim/design/error.hpp"
#include "sim/design/rtl_files.hpp"

namespace pqcsim::ledacrypt::ddm {

Param multipliers_param() {
  return Param::integer("multipliers", 1, 3, 3,
                        "Schoolbook units, 1 or 3; with no Karatsuba level only one is built")
      .knob();
}

Param levels_param() {
  return Param::integer("karatsuba_levels", 0, 3, 1, "Times that the operands are halved").knob();
}

void check_knobs(const Params& params) {
  if (params["multipliers"] == 2) throw InputError("params.multipliers: must be 1 or 3, got 2");
}

std::vector<PhaseSpec> phases() {
  using Counted = PhaseSpec::Counted;
  return {
      {"command", Counted::Io, "controller", "Idle, or the handshake of a clear, load or output"},
      {"clear", Counted::Io, "reduction", "Zeroes the result"},
      {"load", Counted::Io, "operand_memory", "Takes both operands"},
      {"request", Counted::Paper, "controller", "Decodes the multiply command"},
      {"products", Counted::Paper, "schoolbook",
       "Multiplies a pair of words in each unit and cycle"},
      {"drain", Counted::Extra, "product_memory",
       "The last product, and later the last sum, is written"},
      {"reduce", Counted::Paper, "reduction", "Joins the products and folds them modulo x^p + 1"},
      {"acknowledge", Counted::Paper, "controller", "Answers the multiply command"},
      {"output", Counted::Io, "reduction", "Sends the product"}};
}

Schedule multiply_schedule(const Shape& shape, double count) {
  constexpr int kProductStages = 3;
  constexpr int kReductionStages = 2;
  const double part = shape.part_words;
  return {{"request", count},
          {"products", count * shape.rounds * (part * part + 1)},
          {"drain", count * (kProductStages + kReductionStages)},
          {"reduce", count * (2 * shape.words + 1)},
          {"acknowledge", count * (shape.handshake_cycles - 1)}};
}

std::unique_ptr<Top> build_top(const char* name, const Shape& shape) {
  if (shape.bw <= kLimbBits) return std::make_unique<DdmTop<Limb>>(name, shape);
  if (shape.bw <= WideWord::kBits) return std::make_unique<DdmTop<WideWord>>(name, shape);
  return std::make_unique<DdmTop<WidestWord>>(name, shape);
}

std::vector<std::string> rtl_files() {
  return RtlFiles()
      .shared({"pkg", "ram", "xor6", "xor_tree", "and_xor3", "masked_xor", "clmul3",
               "staggered_xor", "clmul"})
      .modules("models/ledacrypt/ddm/rtl/ledacrypt_ddm_",
               {"operand_memory", "schoolbook", "product_memory", "reduction", "controller"})
      .add({"models/ledacrypt/ddm/rtl/ledacrypt_ddm.sv"})
      .list();
}

}  // namespace pqcsim::ledacrypt::ddm

#include <nlohmann/json.hpp>
#include <numeric>

#include "models/ledacrypt/common/polynomial.hpp"
#include "models/ledacrypt/sdm/cost.hpp"
#include "models/ledacrypt/sdm/top.hpp"
#include "sim/design/error.hpp"
#include "sim/design/registry.hpp"

namespace pqcsim::ledacrypt::sdm {
namespace {

Json operands(const Shape& shape, const Polynomial& dense, const Integers& positions) {
  return {{"dense", show_polynomial(dense, shape.p)}, {"positions", positions}};
}

Integers consecutive(std::int64_t first, int count) {
  Integers positions(count);
  std::iota(positions.begin(), positions.end(), first);
  return positions;
}

class Sdm final : public Design {
 public:
  Declaration declare() const override {
    const char* const evidence = "the three published cycle counts";
    Declaration about;
    about.name = "ledacrypt.sdm";
    about.summary = "Sparse times dense multiplication in GF(2)[x]/(x^p + 1), on parallel cores";
    about.source =
        "Barenghi, Fornaciari, Galimberti, Pelosi, Zoni: Evaluating the Trade-offs in the Hardware "
        "Design of the LEDAcrypt Encryption Functions";
    about.params = {
        Param::integer("p", 1, kLongestBlock, 14939, "Length of the polynomials").in_units("bits"),
        Param::integer("weight", 0, kLongestBlock, 0, "Set bits of the sparse operand, at most p")
            .defaults_to(
                "min(136, p)",
                [](const Params& params) { return std::min<std::int64_t>(136, params["p"]); }),
        Param::integer("bw", 8, WideWord::kBits, 64, "Width of the memories and the datapath")
            .in_units("bits")
            .fitted(evidence),
        Param::integer("cores", 1, 256, 10, "Positions worked on at once").knob(),
        Param::integer("pipeline_depth", 4, 16, 5,
                       "Stages from a position to its sum: fetch, set-up, read, align, and "
                       "registers in the shifter")
            .in_units("cycles")
            .fitted(evidence),
        Param::integer("handshake_cycles", 2, 8, 2,
                       "One cycle to decode a request, and the registers before its acknowledge")
            .in_units("cycles")
            .fitted(evidence)};
    about.operations = {{"multiply",
                         {{"dense", "ceil(p/8) bytes in hex; x^i is bit i mod 8 of byte i div 8"},
                          {"positions", "the sparse operand's exponents, different and below p"}},
                         {{"product", "in the form of `dense`"}}}};
    return about;
  }

  void check(const Params& params) const override {
    if (params["weight"] > params["p"]) {
      throw InputError(
          text("params.weight: must be from 0 to p = ", params["p"], ", got ", params["weight"]));
    }
  }

  Interface interface(const Params& params) const override {
    using Counted = PhaseSpec::Counted;
    const Shape shape(params);
    return {{{"command", kOpcodeBits + shape.weight_bits,
              "{count, opcode}: 0 clear, 1 load the dense operand and then `count` positions, 2 "
              "multiply and accumulate, 3 output. `valid` is the request; `ready` acknowledges it "
              "once the work is done"},
             {"dense", shape.bw, "ceil(p/bw) words, lowest first, with zeros above bit p-1"},
             {"positions", shape.position_bits, "{e div bw, e mod bw} for each exponent e"}},
            {{"product", shape.bw, "The accumulated product, in the form of `dense`"}},
            {{"command", Counted::Io, "controller",
              "Idle, or the handshake of a clear, load or output"},
             {"clear", Counted::Io, "accumulator", "Zeroes the accumulators"},
             {"load", Counted::Io, "operand_memory", "Takes the dense operand"},
             {"positions", Counted::Io, "position_memory", "Takes the positions"},
             {"request", Counted::Paper, "controller", "Decodes the multiply command"},
             {"fetch", Counted::Paper, "position_memory",
              "Reads a round's positions and finds their start words"},
             {"monomials", Counted::Paper, "operand_memory",
              "Reads the operand: ceil(p/bw) + 1 cycles a round"},
             {"drain", Counted::Paper, "alignment", "A round's last word reaches the accumulator"},
             {"acknowledge", Counted::Paper, "controller", "Answers the multiply command"},
             {"output", Counted::Io, "xor_tree", "Sends the product"}}};
  }

  Json implied_params(const std::string& /*operation*/, const Json& input) const override {
    return {{"weight", read_length(operand(input, "positions"), "input.positions")}};
  }

  Json random_input(const Task& task, Random& random) const override {
    const Shape shape(task.params);
    const Polynomial dense = random_polynomial(random, shape.p);
    return operands(shape, dense, random.distinct_below(shape.weight, shape.p));
  }

  Json edge_inputs(const Task& task, Random& random) const override {
    const Shape shape(task.params);
    const Polynomial dense = random_polynomial(random, shape.p);
    const Integers spread = random.distinct_below(shape.weight, shape.p);
    return {{"zero operand", operands(shape, Polynomial(dense.size()), spread)},
            {"all ones", operands(shape, all_ones(shape.p), spread)},
            {"lowest positions", operands(shape, dense, consecutive(0, shape.weight))},
            {"highest positions",
             operands(shape, dense, consecutive(shape.p - shape.weight, shape.weight))}};
  }

  void encode(const Task& task, const Json& input, Traffic& inputs) const override {
    const Shape shape(task.params);
    const Integers positions =
        read_positions(operand(input, "positions"), "input.positions", shape.weight, shape.p);
    const Polynomial dense = read_polynomial(operand(input, "dense"), "input.dense", shape.p);
    for (const Opcode opcode : {Opcode::Clear, Opcode::Load, Opcode::Multiply, Opcode::Output}) {
      const Limb count = opcode == Opcode::Load ? shape.weight : 0;
      inputs[Controller::kCommandStream].push(count << kOpcodeBits | static_cast<Limb>(opcode));
    }
    inputs[Controller::kDenseStream].append_bits(dense.data(), shape.p);
    for (const std::int64_t position : positions) {
      inputs[Controller::kPositionStream].push((position / shape.bw) << shape.offset_bits |
                                               position % shape.bw);
    }
    for (Words& words : inputs) words.end_packet();
  }

  Json decode(const Task& task, const Traffic& outputs) const override {
    const Shape shape(task.params);
    outputs[0].require_size(shape.words);
    return {{"product", show_polynomial(outputs[0].join_bits(0, shape.p), shape.p)}};
  }

  Schedule schedule(const Task& task, const Events& /*events*/) const override {
    const Shape shape(task.params);
    const double rounds = shape.rounds;
    return {{"command", 3 * shape.handshake_cycles},
            {"clear", shape.words},
            {"load", shape.words},
            {"positions", shape.weight},
            {"request", 1},
            {"fetch", rounds * 2},
            {"monomials", rounds * (shape.words + 1)},
            {"drain", rounds * (shape.depth - 2)},
            {"acknowledge", shape.handshake_cycles - 1},
            {"output", shape.words + 2}};
  }

  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    const Shape shape(task.params);
    const Words& sent = inputs[Controller::kPositionStream];
    sent.require_size(shape.weight);
    inputs[Controller::kDenseStream].require_size(shape.words);
    Integers positions(shape.weight);
    for (int index = 0; index < shape.weight; ++index) {
      const Limb word = *sent[index];
      positions[index] =
          ((word >> shape.offset_bits) * shape.bw + (word & low_mask(shape.offset_bits))) % shape.p;
    }
    Polynomial product(limbs_for(shape.p));
    add_sparse_product(product, inputs[Controller::kDenseStream].join_bits(0, shape.p), positions,
                       shape.p);
    outputs[0].append_bits(product.data(), shape.p);
    outputs[0].end_packet();
    return {};
  }

  std::unique_ptr<Top> build(const Params& params) const override {
    const Shape shape(params);
    if (shape.bw <= kLimbBits) return std::make_unique<SdmTop<Limb>>("ledacrypt_sdm", shape);
    return std::make_unique<SdmTop<WideWord>>("ledacrypt_sdm", shape);
  }

  RtlSources rtl(const Params& /*params*/) const override {
    const std::string own = "models/ledacrypt/sdm/rtl/ledacrypt_sdm";
    return {"ledacrypt_sdm",
            {"sim/rtl/pqc_pkg.sv", "sim/rtl/pqc_delay.sv", "sim/rtl/pqc_ram.sv",
             "sim/rtl/pqc_mux4.sv", "sim/rtl/pqc_funnel_shift.sv", "sim/rtl/pqc_xor6.sv",
             "sim/rtl/pqc_xor_tree.sv", own + "_operand_memory.sv", own + "_alignment.sv",
             own + "_accumulator.sv", own + "_core.sv", own + "_position_memory.sv",
             own + "_xor_tree.sv", own + "_controller.sv", own + ".sv"}};
  }

  void cost(const Params& params, Bill& bill) const override { add_cost(bill, Shape(params)); }
};

const Registration<Sdm> registration;

}  // namespace
}  // namespace pqcsim::ledacrypt::sdm

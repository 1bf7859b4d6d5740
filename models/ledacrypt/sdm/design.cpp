#include <nlohmann/json.hpp>
#include <numeric>

#include "models/ledacrypt/common/polynomial.hpp"
#include "models/ledacrypt/sdm/parts.hpp"
#include "sim/design/checks.hpp"
#include "sim/design/registry.hpp"
#include "sim/hardware/unit.hpp"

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
    Declaration about;
    about.name = "ledacrypt.sdm";
    about.summary = "Sparse times dense multiplication in GF(2)[x]/(x^p + 1), on parallel cores";
    about.source = kPaper;
    about.params = {
        length_param(),
        Param::integer("weight", 0, kLongestBlock, 0, "Set bits of the sparse operand, at most p")
            .defaults_to(
                "min(136, p)",
                [](const Params& params) { return std::min<std::int64_t>(136, params["p"]); }),
        word_width_param(),
        cores_param(),
        depth_param(),
        handshake_param()};
    about.operations = {{"multiply",
                         {{"dense", kPolynomialForm},
                          {"positions", "the sparse operand's exponents, different and below p"}},
                         {{"product", "in the form of `dense`"}}}};
    return about;
  }

  void check(const Params& params) const override { require_up_to(params, "weight", 0, "p"); }

  Interface interface(const Params& params) const override {
    const Shape shape(params);
    return {{{"command", kOpcodeBits + shape.weight_bits,
              "{count, opcode}: 0 clear, 1 load the dense operand and then `count` positions, 2 "
              "multiply and accumulate, 3 output. `valid` is the request; `ready` acknowledges it "
              "once the work is done"},
             {"dense", shape.bw, "ceil(p/bw) words, lowest first, with zeros above bit p-1"},
             {"positions", shape.position_bits, "{e div bw, e mod bw} for each exponent e"}},
            {{"product", shape.bw, "The accumulated product, in the form of `dense`"}},
            phases()};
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
    append_product_commands(inputs[kCommandStream], shape.weight);
    inputs[kDenseStream].append_bits(dense.data(), shape.p);
    for (const std::int64_t position : positions)
      inputs[kPositionStream].push(shape.pack_position(position));
    for (Words& words : inputs) words.end_packet();
  }

  Json decode(const Task& task, const Traffic& outputs) const override {
    return decode_product(Layout(task.params), outputs[0]);
  }

  Schedule schedule(const Task& task, const Events& /*events*/) const override {
    const Shape shape(task.params);
    Schedule schedule = multiply_schedule(shape, 1, shape.rounds);
    schedule.insert({{"command", 3 * shape.handshake_cycles},
                     {"clear", shape.words},
                     {"load", shape.words},
                     {"positions", shape.weight},
                     {"output", shape.words + 2}});
    return schedule;
  }

  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    const Shape shape(task.params);
    const Words& sent = inputs[kPositionStream];
    sent.require_size(shape.weight);
    inputs[kDenseStream].require_size(shape.words);
    const Integers positions = shape.unpack_positions(sent, 0, shape.weight);
    Polynomial product(limbs_for(shape.p));
    add_sparse_product(product, inputs[kDenseStream].join_bits(0, shape.p), positions, shape.p);
    send_product(shape, product, outputs[0]);
    return {};
  }

  std::unique_ptr<Top> build(const Params& params) const override {
    return build_top("ledacrypt_sdm", Shape(params));
  }

  RtlSources rtl(const Params& /*params*/) const override { return {"ledacrypt_sdm", rtl_files()}; }

  void cost(const Params& params, Bill& bill) const override { add_cost(bill, Shape(params)); }
};

const Registration<Sdm> registration;

}  // namespace
}  // namespace pqcsim::ledacrypt::sdm

#include <nlohmann/json.hpp>
#include <numeric>

#include "models/ledacrypt/common/polynomial.hpp"
#include "models/ledacrypt/ddm/parts.hpp"
#include "models/ledacrypt/encrypt/error.hpp"
#include "models/ledacrypt/encrypt/scheme.hpp"
#include "models/ledacrypt/encrypt/top.hpp"
#include "models/ledacrypt/sdm/parts.hpp"
#include "sim/design/checks.hpp"
#include "sim/design/error.hpp"
#include "sim/design/registry.hpp"
#include "sim/design/rtl_files.hpp"

namespace pqcsim::ledacrypt::encrypt {
namespace {

bool is_pkc(const Task& task) { return task.operation == "pkc"; }

Json operands(const Task& task, const Integers& error, Random& random) {
  const Shape shape(task.params);
  const auto blocks = [&] {
    Json list = Json::array();
    for (int block = 0; block < shape.products; ++block) {
      list.push_back(show_polynomial(random_polynomial(random, shape.p), shape.p));
    }
    return list;
  };
  Json input = {{"key", blocks()}, {"error", error}};
  if (is_pkc(task)) input["message"] = blocks();
  return input;
}

Events events_of(const Task& task, const std::vector<int>& weights) {
  double rounds = 0;
  for (std::size_t block = 0; block + 1 < weights.size(); ++block) {
    rounds += ceil_div(weights[block], task.params.integer("cores"));
  }
  return {{"rounds", rounds}, {"last_weight", weights.back()}};
}

class Encrypt final : public Design {
 public:
  Declaration declare() const override {
    Declaration about;
    about.name = "ledacrypt.encrypt";
    about.summary = "LEDAcrypt's KEM and PKC encryption, on the sparse or the dense multiplier";
    about.source = kPaper;
    about.kind = Declaration::Kind::Core;
    Param depth = sdm::depth_param();
    depth.fitted(depth.fitted_to, [](const Params& params) { return params["multiplier"] == 0; });
    about.params = {
        length_param(),
        Param::integer("n0", 2, 4, 2, "Blocks of the code"),
        Param::integer("t", 0, kLongestBlock, 0, "Weight of the error, at most p")
            .defaults_to(
                "min(136, p)",
                [](const Params& params) { return std::min<std::int64_t>(136, params["p"]); }),
        Param::choice(
            "spread", {"worst", "random"},
            "How a drawn error's weight falls on the blocks; the paper counts the worst case")
            .not_in_rtl(),
        Param::choice("multiplier", {"sdm", "ddm"}, "Sparse or dense; pkc needs the dense one")
            .knob(),
        word_width_param(),
        sdm::cores_param(),
        depth,
        ddm::multipliers_param(),
        ddm::levels_param(),
        handshake_param()};
    const Operation::Fields kem = {{"key", text("n0 - 1 blocks, each ", kPolynomialForm)},
                                   {"error", "t different positions below n0 * p"}};
    Operation::Fields pkc = kem;
    pkc.emplace_back("message", "n0 - 1 blocks");
    about.operations = {{"kem", kem, {{"syndrome", "one block"}}},
                        {"pkc", pkc, {{"ciphertext", "n0 blocks"}}}};
    about.cautions = {
        "On the sparse multiplier, the time shows how the secret error's weight falls on the "
        "blocks."};
    return about;
  }

  void check(const Params& params) const override {
    ddm::check_knobs(params);
    require_up_to(params, "t", 0, "p");
  }

  Interface interface(const Params& params) const override {
    const Shape shape(params);
    return {
        {{"start", 1, "0 for kem, 1 for pkc. `ready` acknowledges it once the ciphertext has left"},
         {"key", shape.bw,
          "n0 - 1 blocks of ceil(p/bw) words, lowest first, with zeros above bit p-1"},
         {"error", shape.error_bits,
          "For each of the n0 blocks its weight, then {e div bw, e mod bw} for each of its "
          "positions e, ascending"},
         {"message", shape.bw, "For pkc, n0 - 1 blocks in the form of the key's"}},
        {{"ciphertext", shape.bw, "A packet for each block: one for kem, n0 for pkc"}},
        shape.is_dense ? ddm::phases() : sdm::phases()};
  }

  Json required_params(const std::string& operation) const override {
    return operation == "pkc" ? Json{{"multiplier", "ddm"}} : Json::object();
  }

  Json implied_params(const std::string& /*operation*/, const Json& input) const override {
    const auto blocks = read_length(operand(input, "key"), "input.key");
    if (blocks < 1 || blocks > 3) {
      throw InputError(text("input.key: expected 1 to 3 blocks, for n0 from 2 to 4, got ", blocks));
    }
    return {{"n0", blocks + 1}, {"t", read_length(operand(input, "error"), "input.error")}};
  }

  Json random_input(const Task& task, Random& random) const override {
    const Integers error = draw_error(Shape(task.params), random);
    return operands(task, error, random);
  }

  Json edge_inputs(const Task& task, Random& random) const override {
    const Shape shape(task.params);
    Integers first(shape.t);
    Integers last(shape.t);
    std::iota(first.begin(), first.end(), 0);
    std::iota(last.begin(), last.end(), shape.n0 * shape.p - shape.t);
    return {{"all errors in the first block", operands(task, first, random)},
            {"all errors in the last block", operands(task, last, random)}};
  }

  void encode(const Task& task, const Json& input, Traffic& inputs) const override {
    encode_operands(Shape(task.params), is_pkc(task), input, inputs);
  }

  std::vector<int> reply_packets(const Task& task, const Traffic& /*inputs*/) const override {
    return {is_pkc(task) ? task.params.integer("n0") : 1};
  }

  Json decode(const Task& task, const Traffic& outputs) const override {
    const Shape shape(task.params);
    outputs[0].require_size((is_pkc(task) ? shape.n0 : 1) * shape.words);
    Json blocks = Json::array();
    for (std::size_t first = 0; first < outputs[0].size(); first += shape.words) {
      blocks.push_back(show_polynomial(outputs[0].join_bits(first, shape.p), shape.p));
    }
    return is_pkc(task) ? Json{{"ciphertext", blocks}} : Json{{"syndrome", blocks[0]}};
  }

  Events expected_events(const Task& task) const override {
    const Shape shape(task.params);
    if (shape.spread == Shape::Spread::Worst) return events_of(task, worst_weights(shape));
    return {{"rounds", shape.products * mean_rounds_per_block(shape, task.params.integer("cores"))},
            {"last_weight", static_cast<double>(shape.t) / shape.n0}};
  }

  Schedule schedule(const Task& task, const Events& events) const override {
    const Shape shape(task.params);
    const double last_weight = events.at("last_weight");
    const double multiplied = shape.t - last_weight;
    Schedule schedule;
    if (shape.is_dense) {
      schedule = ddm::multiply_schedule(ddm::Shape(task.params), shape.products);
      schedule["load"] = 2.0 * shape.products * shape.words + multiplied;
      schedule["output"] = shape.words + 1 + last_weight;
    } else {
      schedule = sdm::multiply_schedule(sdm::Shape(task.params, shape.t), shape.products,
                                        events.at("rounds"));
      schedule["load"] = shape.products * shape.words;
      schedule["positions"] = multiplied;
      schedule["output"] = shape.words + 2 + last_weight;
    }
    // The start, each block's weight, and the handshakes of the clear, the loads and the output.
    schedule["command"] = 1 + shape.n0 + (shape.products + 2) * shape.handshake_cycles;
    schedule["clear"] = shape.words;
    return schedule;
  }

  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    return events_of(task, encrypt_words(Shape(task.params), is_pkc(task), inputs, outputs[0]));
  }

  std::unique_ptr<Top> build(const Params& params) const override {
    return std::make_unique<EncryptTop>("ledacrypt_encrypt", params);
  }

  RtlSources rtl(const Params& /*params*/) const override {
    RtlFiles files;
    files.add(sdm::rtl_files())
        .add(ddm::rtl_files())
        .modules("models/ledacrypt/encrypt/rtl/ledacrypt_encrypt_", {"error_expander", "sequencer"})
        .add({"models/ledacrypt/encrypt/rtl/ledacrypt_encrypt.sv"});
    return {"ledacrypt_encrypt", files.list()};
  }

  void cost(const Params& params, Bill& bill) const override {
    const Shape shape(params);
    if (shape.is_dense) {
      ddm::add_cost(bill, ddm::Shape(params));
    } else {
      sdm::add_cost(bill, sdm::Shape(params, shape.t));
    }
    bill.unit("sequencer").counter(count_bits(shape.words)).registers(6).logic("state_machine", 15);
    auto expander = bill.unit("error_expander");
    expander.registers(shape.bw)
        .logic("decoder", shape.bw)
        .counter(shape.address_bits)
        .counter(shape.weight_bits);
    bill.unit("routing")
        .logic("sum", shape.bw)
        .mux(shape.is_dense ? 3 : 1, shape.bw)
        .logic("handshakes", 10);
    bill.path("error handshake").tree(2 * shape.address_bits).luts(5).fanout(shape.bw);
  }
};

const Registration<Encrypt> registration;

}  // namespace
}  // namespace pqcsim::ledacrypt::encrypt

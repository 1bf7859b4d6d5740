#include <nlohmann/json.hpp>

#include "sim/design/error.hpp"
#include "sim/design/operands.hpp"
#include "sim/design/registry.hpp"
#include "top.hpp"

namespace pqcsim::my_design_model {
namespace {

class InnerProduct final : public Design {
 public:
  Declaration declare() const override {
    Declaration about;
    about.name = "my.design";
    about.summary = "Inner product of two vectors modulo a power of two";
    about.source = "no paper yet";
    about.params = {
        Param::integer("n", 1, 1 << 20, 640, "Entries of each vector").workload(),
        Param::integer("width", 2, 32, 15, "Of an entry and of the result").in_units("bits"),
        Param::integer("lanes", 1, 64, 4, "Products in each cycle").knob()};
    about.operations = {{"multiply",
                         {{"a", "n integers below 2^width"}, {"b", "as many"}},
                         {{"result", "their inner product"}}}};
    return about;
  }

  Interface interface(const Params& params) const override {
    using Counted = PhaseSpec::Counted;
    const Shape shape(params);
    return {{{"operands", 2 * shape.lanes * shape.width, "{b, a} for each lane, lane 0 lowest"}},
            {{"result", shape.width, "The inner product"}},
            {{"multiply", Counted::Paper, "multiplier", "Takes a word in each cycle", true},
             {"drain", Counted::Extra, "accumulator", "Adds the last products"},
             {"unload", Counted::Io, "accumulator", "Sends the result"}}};
  }

  Json implied_params(const std::string& /*operation*/, const Json& input) const override {
    return {{"n", read_length(operand(input, "a"), "input.a")}};
  }

  Json random_input(const Task& task, Random& random) const override {
    const Shape shape(task.params);
    const Limb modulus = Limb{1} << shape.width;
    return {{"a", random.list_below(shape.n, modulus)}, {"b", random.list_below(shape.n, modulus)}};
  }

  void encode(const Task& task, const Json& input, Traffic& inputs) const override {
    const Shape shape(task.params);
    const auto most = static_cast<std::int64_t>(low_mask(shape.width));
    const Integers a = read_integers(operand(input, "a"), "input.a", shape.n, 0, most);
    const Integers b = read_integers(operand(input, "b"), "input.b", shape.n, 0, most);
    inputs[0].append(shape.words());
    for (int i = 0; i < shape.n; ++i) {
      Limb* word = inputs[0][i / shape.lanes];
      const int offset = 2 * (i % shape.lanes) * shape.width;
      put_bits(word, offset, shape.width, a[i]);
      put_bits(word, offset + shape.width, shape.width, b[i]);
    }
    inputs[0].end_packet();
  }

  Json decode(const Task& /*task*/, const Traffic& outputs) const override {
    outputs[0].require_size(1);
    return {{"result", *outputs[0][0]}};
  }

  /// The analytic level, and the time of the transaction level.
  Schedule schedule(const Task& task, const Events& /*events*/) const override {
    return {{"multiply", Shape(task.params).words()}, {"drain", 1}, {"unload", 1}};
  }

  /// The transaction level.
  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    const Shape shape(task.params);
    std::vector<Limb> entries(2 * shape.lanes);
    Limb total = 0;
    for (std::size_t word = 0; word < inputs[0].size(); ++word) {
      unpack_fields(entries.data(), inputs[0][word], entries.size(), shape.width);
      for (std::size_t i = 0; i < entries.size(); i += 2) total += entries[i] * entries[i + 1];
    }
    outputs[0].push(total & low_mask(shape.width));
    outputs[0].end_packet();
    return {};
  }

  /// The cycle level.
  std::unique_ptr<Top> build(const Params& params) const override {
    return std::make_unique<InnerProductTop>("my_design_top", Shape(params));
  }

  /// The rtl level. Files are looked for in this folder, and then among pqcsim's (sim/rtl).
  RtlSources rtl(const Params& /*params*/) const override {
    return {
        "my_design_top",
        {"rtl/my_design_multiplier.sv", "rtl/my_design_accumulator.sv", "rtl/my_design_top.sv"}};
  }

  void cost(const Params& params, Bill& bill) const override {
    const Shape shape(params);
    bill.unit("multiplier", shape.lanes)
        .dsp_multiplier(shape.width, shape.width)
        .adder(shape.width);
    bill.unit("multiplier").registers(shape.width + 2);
    bill.unit("accumulator").adder(shape.width).registers(shape.width + 1);
    bill.path("sum of products").dsp().luts(ceil_log2(shape.lanes)).adder(shape.width);
  }
};

const Registration<InnerProduct> registration;

}  // namespace
}  // namespace pqcsim::my_design_model

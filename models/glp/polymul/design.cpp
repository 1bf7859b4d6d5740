#include <array>
#include <nlohmann/json.hpp>

#include "models/glp/polymul/cost.hpp"
#include "models/glp/polymul/top.hpp"
#include "models/glp/ring.hpp"
#include "sim/design/operands.hpp"
#include "sim/design/registry.hpp"
#include "sim/design/residues.hpp"
#include "sim/design/rtl_files.hpp"

namespace pqcsim::glp::polymul {
namespace {

constexpr std::array<const char*, 3> kOperands = {"a", "y1", "y2"};

Shape shape_of(const Params& params) { return {params, /*small_bits=*/0}; }

class Polymul final : public Design {
 public:
  Declaration declare() const override {
    Declaration about;
    about.name = "glp.polymul";
    about.summary = "Schoolbook product with an adder, a*y1 + y2 in Z_p[x]/(x^n + 1)";
    about.source = kSource;
    about.params = {declare_n(1), declare_p(), declare_lanes(), declare_pipeline_depth()};
    const std::string help = "n integers from x^0 up; 0 to p-1, or negative down to -(p-1)";
    about.operations = {{"multiply",
                         {{"a", help}, {"y1", help}, {"y2", help}},
                         {{"result", "a*y1 + y2, each coefficient from 0 to p-1"}}}};
    return about;
  }

  void check(const Params& params) const override { check_multiplier(params); }

  Interface interface(const Params& params) const override {
    using Counted = PhaseSpec::Counted;
    const int width = shape_of(params).residue_bits;
    return {{{"operands", 3 * width, "n words of {y2, y1, a} as residues, from x^0 up"}},
            {{"result", width, "n residues, from x^0 up"}},
            {{"load", Counted::Io, "port", "Takes the operands, or waits for them"},
             {"add", Counted::Paper, "multiplier", "Issues a coefficient of y2"},
             {"multiply", Counted::Paper, "multiplier", "Issues a product to every lane"},
             {"drain", Counted::Extra, "multiplier", "The last results leave the pipeline"},
             {"unload", Counted::Io, "port", "Sends the result"}}};
  }

  Json implied_params(const std::string& /*operation*/, const Json& input) const override {
    return {{"n", read_length(operand(input, "a"), "input.a")}};
  }

  Json random_input(const Task& task, Random& random) const override {
    Json input;
    for (const char* name : kOperands) {
      input[name] = random.list_below(task.params["n"], task.params["p"]);
    }
    return input;
  }

  Json edge_inputs(const Task& task, Random& /*random*/) const override {
    const auto filled = [&](std::int64_t value) {
      const Integers poly(task.params["n"], value);
      return Json{{"a", poly}, {"y1", poly}, {"y2", poly}};
    };
    return {{"zero", filled(0)}, {"all p - 1", filled(task.params["p"] - 1)}};
  }

  void encode(const Task& task, const Json& input, Traffic& inputs) const override {
    const Shape shape = shape_of(task.params);
    const std::size_t first = inputs[0].size();
    inputs[0].append(shape.n);
    int offset = 0;
    for (const std::string name : kOperands) {
      const Integers poly = read_residues(input, name, shape.n, shape.p);
      for (int i = 0; i < shape.n; ++i) {
        put_bits(inputs[0][first + i], offset, shape.residue_bits, poly[i]);
      }
      offset += shape.residue_bits;
    }
    inputs[0].end_packet();
  }

  Json decode(const Task& task, const Traffic& outputs) const override {
    return {{"result", decode_residues(outputs[0], task.params["n"])}};
  }

  Schedule schedule(const Task& task, const Events& /*events*/) const override {
    const Shape shape = shape_of(task.params);
    return {{"load", shape.n},
            {"add", shape.n},
            {"multiply", shape.multiply_cycles()},
            {"drain", shape.drain_cycles()},
            {"unload", shape.n + 1}};
  }

  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    const Shape shape = shape_of(task.params);
    inputs[0].require_size(shape.n);
    const auto field = [&](int index) {
      Poly poly(shape.n);
      for (int i = 0; i < shape.n; ++i) {
        poly[i] = get_bits(inputs[0][i], index * shape.residue_bits, shape.residue_bits);
      }
      return poly;
    };
    const Ring ring(shape.n, shape.p);
    const Poly result = ring.multiply_add(ring.prepare(field(0)), field(1), field(2));
    std::copy(result.begin(), result.end(), outputs[0].append(shape.n));
    outputs[0].end_packet();
    return {};
  }

  std::unique_ptr<Top> build(const Params& params) const override {
    return std::make_unique<PolymulTop>("glp_polymul", shape_of(params));
  }

  RtlSources rtl(const Params& /*params*/) const override {
    return {"glp_polymul", RtlFiles()
                               .add(multiplier_sources())
                               .shared({"stream_port"})
                               .modules("models/glp/polymul/rtl/glp_", {"polymul"})
                               .list()};
  }

  void cost(const Params& params, Bill& bill) const override {
    const Shape shape = shape_of(params);
    add_multiplier(bill.unit("multiplier"), shape);
    bill.unit("port").counter(index_bits(shape.n)).registers(2).logic("state_machine", 10);
    add_multiplier_paths(bill, shape);
  }
};

const Registration<Polymul> registration;

}  // namespace
}  // namespace pqcsim::glp::polymul

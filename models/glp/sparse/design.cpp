#include <cmath>
#include <nlohmann/json.hpp>

#include "models/glp/sparse/cost.hpp"
#include "models/glp/sparse/top.hpp"
#include "sim/design/checks.hpp"
#include "sim/design/error.hpp"
#include "sim/design/operands.hpp"
#include "sim/design/registry.hpp"
#include "sim/design/rtl_files.hpp"

namespace pqcsim::glp::sparse {
namespace {

Shape shape_of(const Params& params) {
  return {params.integer("n"), params.integer("k"), params.integer("weight"),
          params.integer("lanes"), /*ways=*/1};
}

Integers centred_draws(Random& random, int count, std::int64_t most) {
  Integers values = random.list_below(count, 2 * most + 1);
  for (std::int64_t& value : values) value -= most;
  return values;
}

class Sparse final : public Design {
 public:
  Declaration declare() const override {
    Declaration about;
    about.name = "glp.sparse";
    about.summary = "Sparse product y + s*c by columns, stopping at the first one out of range";
    about.source = kSource;
    about.params = {
        declare_n(1), declare_k(),
        Param::integer("weight", 1, 1024, 32, "Coefficients of c that are not zero"),
        Param::integer("lanes", 1, 256, 1, "Terms of c taken in each cycle, at most weight").knob(),
        Param::flag("early_abort", true, "Stop at the first column out of range").knob()};
    about.operations = {{"multiply",
                         {{"s", "n integers from -1 to 1"},
                          {"c", "n integers from -1 to 1, `weight` of them not zero"},
                          {"y", "n integers from -k to k"}},
                         {{"z", "y + s*c modulo x^n + 1, as far as it was computed"},
                          {"accepted", "whether all of z is within k - weight of zero"},
                          {"columns", "the coefficients computed, a failing one included"}}}};
    return about;
  }

  void check(const Params& params) const override {
    require_power_of_two(params, "n");
    const Shape shape = shape_of(params);
    if (shape.weight > shape.n || shape.weight >= shape.k) {
      throw InputError(text("params.weight: must be at most n = ", shape.n,
                            " and below k = ", shape.k, ", got ", shape.weight));
    }
    require_up_to(params, "lanes", 1, "weight");
  }

  Interface interface(const Params& params) const override {
    using Counted = PhaseSpec::Counted;
    const Shape shape = shape_of(params);
    return {{{"operands", shape.y_bits() + 2 * kTernaryBits,
              "n words of {y, c, s} in two's complement, from x^0 up; c and s have two bits"}},
            {{"result", shape.z_bits() + 1, "{accepted, z} for each column computed"}},
            {{"load", Counted::Io, "port", "Takes the operands, or waits for them"},
             {"fill", Counted::Extra, "sparse_multiplier", "The first terms enter the pipeline"},
             {"columns", Counted::Paper, "sparse_multiplier", "Sums and checks columns"},
             {"unload", Counted::Io, "port", "Sends the result"}}};
  }

  Json implied_params(const std::string& /*operation*/, const Json& input) const override {
    const Integers c = read_integers(operand(input, "c"), "input.c", kAnyLength, -1, 1);
    const std::size_t weight = c.size() - std::count(c.begin(), c.end(), 0);
    if (weight == 0) throw InputError("input.c: needs a coefficient that is 1 or -1");
    return {{"n", c.size()}, {"weight", weight}};
  }

  Json random_input(const Task& task, Random& random) const override {
    const Shape shape = shape_of(task.params);
    Integers c(shape.n);
    for (const std::int64_t position : random.distinct_below(shape.weight, shape.n)) {
      c[position] = random.below(2) == 0 ? 1 : -1;
    }
    const Integers s = centred_draws(random, shape.n, 1);
    return {{"s", s}, {"c", c}, {"y", centred_draws(random, shape.n, shape.k)}};
  }

  Json edge_inputs(const Task& task, Random& random) const override {
    const Shape shape = shape_of(task.params);
    Json inputs;
    for (const auto& [name, y] : {std::pair{"all in range", 0}, {"none in range", shape.k}}) {
      inputs[name] = random_input(task, random);
      inputs[name]["s"] = Integers(shape.n, 0);
      inputs[name]["y"] = Integers(shape.n, y);
    }
    return inputs;
  }

  void encode(const Task& task, const Json& input, Traffic& inputs) const override {
    const Shape shape = shape_of(task.params);
    const Integers s = read_integers(operand(input, "s"), "input.s", shape.n, -1, 1);
    const Integers c = read_integers(operand(input, "c"), "input.c", shape.n, -1, 1);
    const Integers y = read_integers(operand(input, "y"), "input.y", shape.n, -shape.k, shape.k);
    const Limb ternary = low_mask(kTernaryBits);
    for (int i = 0; i < shape.n; ++i) {
      inputs[0].push((s[i] & ternary) | (c[i] & ternary) << kTernaryBits |
                     (y[i] & low_mask(shape.y_bits())) << (2 * kTernaryBits));
    }
    inputs[0].end_packet();
  }

  Json decode(const Task& task, const Traffic& outputs) const override {
    const int z_bits = shape_of(task.params).z_bits();
    Integers z(outputs[0].size());
    for (std::size_t i = 0; i < z.size(); ++i) z[i] = sign_extend(*outputs[0][i], z_bits);
    return {{"z", z}, {"accepted", *outputs[0][0] >> z_bits != 0}, {"columns", z.size()}};
  }

  Events expected_events(const Task& task) const override {
    if (!task.params.flag("early_abort")) return {};
    const Shape shape = shape_of(task.params);
    const double passes = shape.pass_chance();
    return {{"columns", (1 - std::pow(passes, shape.n)) / (1 - passes)}};
  }

  Schedule schedule(const Task& task, const Events& events) const override {
    const Shape shape = shape_of(task.params);
    const double columns = events.empty() ? shape.n : events.at("columns");
    return {{"load", shape.n},
            {"fill", Shape::kLatency},
            {"columns", columns * shape.steps()},
            {"unload", columns + 1}};
  }

  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    const Shape shape = shape_of(task.params);
    inputs[0].require_size(shape.n);
    Poly s(shape.n);
    Poly y(shape.n);
    std::vector<Term> c;
    for (int i = 0; i < shape.n; ++i) {
      const Limb word = *inputs[0][i];
      const std::int64_t sign = sign_extend(word >> kTernaryBits, kTernaryBits);
      if (sign != 0) c.push_back({i, sign < 0});
      s[i] = sign_extend(word, kTernaryBits);
      y[i] = sign_extend(word >> (2 * kTernaryBits), shape.y_bits());
    }
    Poly z = Ternary(s).multiply_add(c, y);
    const auto failing = std::find_if(z.begin(), z.end(),
                                      [&](int value) { return std::abs(value) > shape.bound(); });
    const bool accepted = failing == z.end();
    if (!accepted && task.params.flag("early_abort")) z.erase(failing + 1, z.end());
    for (const std::int32_t value : z) {
      outputs[0].push((value & low_mask(shape.z_bits())) | Limb{accepted} << shape.z_bits());
    }
    outputs[0].end_packet();
    return {{"columns", z.size()}};
  }

  std::unique_ptr<Top> build(const Params& params) const override {
    return std::make_unique<SparseTop>("glp_sparse", shape_of(params), params.flag("early_abort"));
  }

  RtlSources rtl(const Params& /*params*/) const override {
    return {"glp_sparse", RtlFiles()
                              .shared({"pkg", "ram", "async_ram", "stream_port"})
                              .modules("models/glp/sparse/rtl/glp_",
                                       {"sparse_lane", "sparse_sum", "sparse_multiplier", "sparse"})
                              .list()};
  }

  void cost(const Params& params, Bill& bill) const override {
    const Shape shape = shape_of(params);
    const int index = index_bits(shape.n);
    add_sparse_multiplier(bill.unit("sparse_multiplier"), shape);
    bill.unit("port").counter(index).registers(2);
    auto controller = bill.unit("controller");
    controller.ram(shape.n, shape.z_bits()).mux(2, shape.z_bits() + 2 * index);
    controller.times(shape.lanes).async_ram(shape.steps(), index + 1).logic("term_enable", 1);
    controller.registers(index + index_bits(shape.steps()) + index_bits(shape.lanes) + 4);
    controller.logic("state_machine", 16);

    using Kind = MemoryShape::Kind;
    add_sparse_multiplier_paths(bill, shape);
    bill.path("mask").memory(bill.place(shape.n, shape.z_bits())).luts(1).adder(shape.z_bits());
    bill.path("range check").adder(shape.z_bits()).luts(3);
    bill.path("term address")
        .memory(bill.place(shape.steps(), index + 1, Kind::AsyncRam), Kind::AsyncRam)
        .adder(index)
        .luts(1);
  }
};

const Registration<Sparse> registration;

}  // namespace
}  // namespace pqcsim::glp::sparse

#include <nlohmann/json.hpp>

#include "models/ledacrypt/common/polynomial.hpp"
#include "models/ledacrypt/ddm/parts.hpp"
#include "sim/design/registry.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::ledacrypt::ddm {
namespace {

Json operands(int p, const Polynomial& a, const Polynomial& b) {
  return {{"a", show_polynomial(a, p)}, {"b", show_polynomial(b, p)}};
}

class Ddm final : public Design {
 public:
  Declaration declare() const override {
    Declaration about;
    about.name = "ledacrypt.ddm";
    about.summary = "Dense multiplication in GF(2)[x]/(x^p + 1): Karatsuba over Comba units";
    about.source = kPaper;
    about.params = {length_param(), word_width_param(), multipliers_param(), levels_param(),
                    handshake_param()};
    about.operations = {
        {"multiply", {{"a", kPolynomialForm}, {"b", "likewise"}}, {{"product", "likewise"}}}};
    return about;
  }

  void check(const Params& params) const override { check_knobs(params); }

  Interface interface(const Params& params) const override {
    const Shape shape(params);
    return {{{"command", kOpcodeBits,
              "0 clear, 1 load both operands, 2 multiply and accumulate, 3 output. `valid` is the "
              "request; `ready` acknowledges it once the work is done"},
             {"dense", shape.bw,
              "a, then b: ceil(p/bw) words each, lowest first, with zeros above bit p-1"}},
            {{"product", shape.bw, "The accumulated product, in the form of an operand"}},
            phases()};
  }

  Json random_input(const Task& task, Random& random) const override {
    const int p = task.params.integer("p");
    const Polynomial a = random_polynomial(random, p);
    return operands(p, a, random_polynomial(random, p));
  }

  Json edge_inputs(const Task& task, Random& random) const override {
    const int p = task.params.integer("p");
    const Polynomial a = random_polynomial(random, p);
    return {{"zero", operands(p, a, Polynomial(a.size()))},
            {"all ones", operands(p, all_ones(p), all_ones(p))},
            {"square", operands(p, a, a)}};
  }

  void encode(const Task& task, const Json& input, Traffic& inputs) const override {
    const int p = task.params.integer("p");
    append_product_commands(inputs[kCommandStream], 0);
    inputs[kCommandStream].end_packet();
    for (const std::string name : {"a", "b"}) {
      inputs[kDenseStream].append_bits(
          read_polynomial(operand(input, name), "input." + name, p).data(), p);
      inputs[kDenseStream].end_packet();
    }
  }

  Json decode(const Task& task, const Traffic& outputs) const override {
    return decode_product(Layout(task.params), outputs[0]);
  }

  Schedule schedule(const Task& task, const Events& /*events*/) const override {
    const Shape shape(task.params);
    Schedule schedule = multiply_schedule(shape, 1);
    schedule.insert({{"command", 3 * shape.handshake_cycles},
                     {"clear", shape.words},
                     {"load", 2 * shape.words},
                     {"output", shape.words + 1}});
    return schedule;
  }

  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    const Shape shape(task.params);
    const Words& dense = inputs[kDenseStream];
    dense.require_size(2 * shape.words);
    Polynomial product(limbs_for(shape.p));
    add_dense_product(product, dense.join_bits(0, shape.p), dense.join_bits(shape.words, shape.p),
                      shape.p);
    send_product(shape, product, outputs[0]);
    return {};
  }

  std::unique_ptr<Top> build(const Params& params) const override {
    return build_top("ledacrypt_ddm", Shape(params));
  }

  RtlSources rtl(const Params& /*params*/) const override { return {"ledacrypt_ddm", rtl_files()}; }

  void cost(const Params& params, Bill& bill) const override { add_cost(bill, Shape(params)); }
};

const Registration<Ddm> registration;

}  // namespace
}  // namespace pqcsim::ledacrypt::ddm

#include <nlohmann/json.hpp>

#include "models/rainbow/lss/cost.hpp"
#include "models/rainbow/lss/gauss_jordan.hpp"
#include "models/rainbow/lss/top.hpp"
#include "sim/design/error.hpp"
#include "sim/design/operands.hpp"
#include "sim/design/registry.hpp"

namespace pqcsim::rainbow::lss {
namespace {

constexpr int kLargestSystem = 1024;

bool multiplies(const std::string& operation) { return operation == "multiply"; }

/// The operation's matrices, in the order sent.
std::vector<std::string> matrix_names(const std::string& operation) {
  if (multiplies(operation)) return {"a", "b"};
  return {"matrix"};
}

template <class Entry>
Json make_input(const Task& task, Entry entry) {
  const int n = task.params.integer("n");
  Json input = Json::object();
  Integers values(n + 1);
  for (const std::string& name : matrix_names(task.operation)) {
    for (int row = 0; row < n; ++row) {
      for (int column = 0; column <= n; ++column) values[column] = entry(row, column);
      input[name].push_back(values);
    }
  }
  return input;
}

FieldMatrix unpack_matrix(const SolverShape& shape, const Words& words, int first) {
  FieldMatrix matrix(shape.n, shape.columns);
  for (int row = 0; row < shape.n; ++row) {
    unpack_fields(matrix[row], words[first + row], shape.columns, shape.bits);
  }
  return matrix;
}

class Lss final : public Design {
 public:
  Declaration declare() const override {
    Declaration about;
    about.name = "rainbow.lss";
    about.summary = "Solves n linear equations over GF(16) or GF(256) in n cycles, without swaps";
    about.source = kSource;
    about.params = {Param::integer("n", 1, kLargestSystem, 12, "Equations, and unknowns"),
                    field_param(), polynomial_param(), rows_param("n", kLargestSystem)};
    about.operations = {{"solve",
                         {{"matrix", "n rows of n+1 field elements, the right-hand side last"}},
                         {{"valid", "false for a singular system, which has no other output"},
                          {"solution", "the n unknowns"},
                          {"pivot_rows", "the row chosen for each column"}}},
                        {"multiply",
                         {{"a", "n rows of n+1 field elements"}, {"b", "a matrix like a"}},
                         {{"product", "a times b, entry by entry"}}}};
    return about;
  }

  void check(const Params& params) const override { check_solver_params(params, "n"); }

  Interface interface(const Params& params) const override {
    using Counted = PhaseSpec::Counted;
    const SolverShape shape(params, "n");
    return {{{"matrix", shape.row_bits + 1,
              "A row a word, column 0 in the lowest bits. The top bit is 0 to solve, and 1 to "
              "multiply: n rows of a, then n rows of b"}},
            {{"result", result_bits(shape),
              "One word {valid, pivot rows, a zero element, solution}, all zero for a singular "
              "system; or the n rows of products"}},
            {{"load", Counted::Io, "controller", "Takes the matrix, or waits for one"},
             {"load_aux", Counted::Io, "controller", "Takes the rows of b for one pass"},
             {"solve", Counted::Paper, "pe_array", "Eliminates a column in each round of passes"},
             {"multiply", Counted::Paper, "pe_array", "Forms the products of one pass"},
             {"unload", Counted::Io, "controller", "Sends the result"}}};
  }

  Json implied_params(const std::string& operation, const Json& input) const override {
    const std::string name = matrix_names(operation).front();
    const auto rows = read_length(operand(input, name), "input." + name);
    if (rows == 0 || rows > kLargestSystem) {
      throw InputError(
          text("input.", name, ": must have 1 to ", kLargestSystem, " rows, got ", rows));
    }
    return {{"n", rows}};
  }

  Json random_input(const Task& task, Random& random) const override {
    const auto size = task.params["field"];
    return make_input(task, [&](int, int) { return random.below(size); });
  }

  Json edge_inputs(const Task& task, Random& random) const override {
    const int n = task.params.integer("n");
    const int size = task.params.integer("field");
    const auto without = [&](int missing) {
      return make_input(
          task, [&](int, int column) { return column == missing ? 0 : random.below(size); });
    };
    return {{"zero", make_input(task, [](int, int) { return 0; })},
            {"rank one", make_input(task, [&](int, int) { return size - 1; })},
            {"identity", make_input(task, [](int row, int column) { return row == column; })},
            {"rows reversed", make_input(task,
                                         [&](int row, int column) {
                                           return row + column + 1 < n ? 0
                                                                       : 1 + random.below(size - 1);
                                         })},
            {"first column zero", without(0)},
            {"last column zero", without(n - 1)}};
  }

  void encode(const Task& task, const Json& input, Traffic& inputs) const override {
    const SolverShape shape(task.params, "n");
    for (const std::string& name : matrix_names(task.operation)) {
      const Integers entries = read_matrix(operand(input, name), "input." + name, shape.n,
                                           shape.columns, shape.largest_element);
      for (int row = 0; row < shape.n; ++row) {
        Limb* const word = inputs[0].append();
        pack_fields(word, &entries[row * shape.columns], shape.columns, shape.bits);
        put_bits(word, shape.row_bits, 1, multiplies(task.operation) ? 1 : 0);
      }
    }
    inputs[0].end_packet();
  }

  Json decode(const Task& task, const Traffic& outputs) const override {
    const SolverShape shape(task.params, "n");
    const Words& result = outputs[0];
    const auto elements = [&](int word, int count) {
      Integers values(count);
      unpack_fields(values.data(), result[word], count, shape.bits);
      return values;
    };
    if (multiplies(task.operation)) {
      result.require_size(shape.n);
      Json product = Json::array();
      for (int row = 0; row < shape.n; ++row) product.push_back(elements(row, shape.columns));
      return {{"product", std::move(product)}};
    }
    result.require_size(1);
    if (get_bits(result[0], result_bits(shape) - 1, 1) == 0) return {{"valid", false}};
    Integers pivot_rows(shape.n);
    for (int j = 0; j < shape.n; ++j) {
      pivot_rows[j] =
          get_bits(result[0], shape.row_bits + j * shape.row_index_bits, shape.row_index_bits);
    }
    return {{"valid", true}, {"solution", elements(0, shape.n)}, {"pivot_rows", pivot_rows}};
  }

  Schedule schedule(const Task& task, const Events& /*events*/) const override {
    const SolverShape shape(task.params, "n");
    const double n = shape.n;
    if (multiplies(task.operation)) {
      return {{"load", n}, {"load_aux", n}, {"multiply", shape.passes}, {"unload", n}};
    }
    return {{"load", n}, {"solve", n * shape.passes}, {"unload", 1}};
  }

  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    const SolverShape shape(task.params, "n");
    Words& result = outputs[0];
    inputs[0].require_size(matrix_names(task.operation).size() * shape.n);
    FieldMatrix matrix = unpack_matrix(shape, inputs[0], 0);
    Elements values(shape.columns);
    if (multiplies(task.operation)) {
      const FieldMatrix other = unpack_matrix(shape, inputs[0], shape.n);
      for (int row = 0; row < shape.n; ++row) {
        shape.field().multiply_each(values.data(), matrix[row], other[row], shape.columns);
        pack_fields(result.append(), values.data(), shape.columns, shape.bits);
      }
    } else if (const auto pivot_rows = gauss_jordan(shape.field(), matrix)) {
      for (int j = 0; j < shape.n; ++j) values[j] = matrix[(*pivot_rows)[j]][shape.n];
      pack_solution(shape, values.data(), *pivot_rows, result.append());
    } else {
      result.append();
    }
    result.end_packet();
    return {};
  }

  std::unique_ptr<Top> build(const Params& params) const override {
    return std::make_unique<LssTop>("rainbow_lss", SolverShape(params, "n"));
  }

  RtlSources rtl(const Params& params) const override {
    RtlSources sources = solver_rtl(SolverShape(params, "n"));
    sources.top = "rainbow_lss";
    sources.files.emplace_back("models/rainbow/lss/rtl/rainbow_lss_controller.sv");
    sources.files.emplace_back("models/rainbow/lss/rtl/rainbow_lss.sv");
    return sources;
  }

  void cost(const Params& params, Bill& bill) const override {
    add_cost(bill, SolverShape(params, "n"));
  }
};

const Registration<Lss> registration;

}  // namespace
}  // namespace pqcsim::rainbow::lss

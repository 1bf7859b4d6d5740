#include "models/rainbow/core/operands.hpp"

#include <nlohmann/json.hpp>

#include "sim/design/error.hpp"
#include "sim/design/operands.hpp"
#include "sim/run/context.hpp"

namespace pqcsim::rainbow::core {
namespace {

constexpr int kMostAttempts = 65535;  // the status word's count

const Json& key_part(const Json& input, const std::string& name) {
  const std::vector<std::string> parts = {"l1_offset", "l1_inverse", "layer1",
                                          "layer2",    "l2_offset",  "l2_inverse"};
  const Json& key = operand(input, "private_key");
  if (!key.is_object()) {
    throw InputError("input.private_key: expected an object with " + join(parts));
  }
  for (const auto& entry : key.items()) {
    if (std::find(parts.begin(), parts.end(), entry.key()) != parts.end()) continue;
    throw unknown_name("input.private_key." + entry.key(), "part", entry.key(), parts);
  }
  if (!key.contains(name)) throw InputError("input.private_key." + name + ": missing");
  return key[name];
}

/// Each list of the operand becomes a column of `matrix`.
void read_columns(const Shape& shape, const Json& lists, const std::string& field,
                  FieldMatrix& matrix) {
  const Integers entries =
      read_matrix(lists, field, matrix.columns(), matrix.rows(), shape.solver.largest_element);
  auto entry = entries.begin();
  for (int column = 0; column < matrix.columns(); ++column) {
    for (int row = 0; row < matrix.rows(); ++row) matrix[row][column] = *entry++;
    poll_interrupt();
  }
}

Json columns_of(const FieldMatrix& matrix) {
  Json lists = Json::array();
  Elements list(matrix.rows());
  for (int column = 0; column < matrix.columns(); ++column) {
    for (int row = 0; row < matrix.rows(); ++row) list[row] = matrix[row][column];
    lists.push_back(list);
    poll_interrupt();
  }
  return lists;
}

Elements checked_elements(const Shape& shape, const Json& list, const std::string& field,
                          int count) {
  const Integers values = read_integers(list, field, count, 0, shape.solver.largest_element);
  return {values.begin(), values.end()};
}

std::int64_t length_within(const Json& list, const std::string& field, std::int64_t low,
                           std::int64_t high, const char* items) {
  const std::int64_t length = read_length(list, field);
  if (length >= low && length <= high) return length;
  throw InputError(text(field, ": must have ", low, " to ", high, " ", items, ", got ", length));
}

}  // namespace

Json implied_sizes(const Json& input, bool verifies) {
  if (verifies) {
    const auto m = length_within(operand(input, "public_key"), "input.public_key", 2,
                                 2 * kMostOilVariables, "polynomials");
    if (m % 2 != 0) {
      throw InputError(
          text("input.public_key: must have an even number of polynomials, since the "
               "core needs o1 = o2, got ",
               m));
    }
    // The key decides, so that a signature of the wrong length is the one to be blamed.
    const auto terms = read_length(input["public_key"][0], "input.public_key[0]");
    for (std::int64_t n = m + 1; n <= m + kMostVinegarVariables; ++n) {
      if ((n + 1) * (n + 2) / 2 == terms) return {{"v1", n - m}, {"o1", m / 2}, {"o2", m / 2}};
    }
    throw InputError(text("input.public_key[0]: must have (N+1)(N+2)/2 entries for N from ", m + 1,
                          " to ", m + kMostVinegarVariables, " variables, got ", terms));
  }
  const auto oil = [&](const std::string& layer) {
    return length_within(key_part(input, layer), "input.private_key." + layer, 1, kMostOilVariables,
                         "polynomials");
  };
  const auto o1 = oil("layer1");
  const auto o2 = oil("layer2");
  if (o1 != o2) {
    throw InputError(text("input.private_key: layer1 has ", o1, " polynomials and layer2 has ", o2,
                          ", but the core needs o1 = o2"));
  }
  const auto n = length_within(key_part(input, "l2_inverse"), "input.private_key.l2_inverse",
                               2 * o1 + 1, 2 * o1 + kMostVinegarVariables, "rows");
  return {{"v1", n - 2 * o1}, {"o1", o1}, {"o2", o2}};
}

Elements read_elements(const Shape& shape, const Json& input, const std::string& name, int count) {
  return checked_elements(shape, operand(input, name), "input." + name, count);
}

std::vector<Elements> read_vinegar(const Shape& shape, const Json& input) {
  const Json& lists = operand(input, "vinegar");
  length_within(lists, "input.vinegar", 1, kMostAttempts, "lists, one for each attempt");
  std::vector<Elements> vinegar;
  for (const Json& list : lists) {
    const std::string field = text("input.vinegar[", vinegar.size(), "]");
    vinegar.push_back(checked_elements(shape, list, field, shape.v1));
  }
  return vinegar;
}

PrivateKey read_private_key(const Shape& shape, const Json& input) {
  const auto columns = [&](const std::string& part, FieldMatrix& matrix) {
    read_columns(shape, key_part(input, part), "input.private_key." + part, matrix);
  };
  const auto offset = [&](const std::string& part, int count) {
    return checked_elements(shape, key_part(input, part), "input.private_key." + part, count);
  };
  PrivateKey key(shape);
  key.l1.offset = offset("l1_offset", shape.m);
  columns("l1_inverse", key.l1.columns);
  key.l2.offset = offset("l2_offset", shape.n);
  columns("l2_inverse", key.l2.columns);
  columns("layer1", key.layers[0].terms);
  columns("layer2", key.layers[1].terms);
  return key;
}

PublicKey read_public_key(const Shape& shape, const Json& input) {
  PublicKey key(shape);
  read_columns(shape, operand(input, "public_key"), "input.public_key", key.terms);
  return key;
}

Json to_operand(const PrivateKey& key) {
  Json parts = Json::object();
  parts["l1_offset"] = key.l1.offset;
  parts["l1_inverse"] = columns_of(key.l1.columns);
  parts["layer1"] = columns_of(key.layers[0].terms);
  parts["layer2"] = columns_of(key.layers[1].terms);
  parts["l2_offset"] = key.l2.offset;
  parts["l2_inverse"] = columns_of(key.l2.columns);
  return parts;
}

Json to_operand(const PublicKey& key) { return columns_of(key.terms); }

}  // namespace pqcsim::rainbow::core

#include "models/ledacrypt/encrypt/scheme.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "models/ledacrypt/common/polynomial.hpp"
#include "sim/design/error.hpp"

namespace pqcsim::ledacrypt::encrypt {
namespace {

void encode_blocks(const Shape& shape, const Json& input, const std::string& name, Words& words) {
  const Json& blocks = operand(input, name);
  if (read_length(blocks, "input." + name) != shape.products) {
    throw InputError(text("input.", name, ": expected n0 - 1 = ", shape.products, " blocks, got ",
                          blocks.size()));
  }
  for (int block = 0; block < shape.products; ++block) {
    const std::string field = text("input.", name, "[", block, "]");
    words.append_bits(read_polynomial(blocks[block], field, shape.p).data(), shape.p);
    words.end_packet();
  }
}

}  // namespace

void encode_operands(const Shape& shape, bool is_pkc, const Json& input, Traffic& inputs) {
  inputs[kStartStream].push(is_pkc ? 1 : 0);
  inputs[kStartStream].end_packet();
  encode_blocks(shape, input, "key", inputs[kKeyStream]);
  if (is_pkc) encode_blocks(shape, input, "message", inputs[kMessageStream]);

  Integers error =
      read_positions(operand(input, "error"), "input.error", shape.t, shape.n0 * shape.p);
  std::sort(error.begin(), error.end());
  auto position = error.begin();
  for (int block = 1; block <= shape.n0; ++block) {
    const auto end = std::lower_bound(position, error.end(), block * shape.p);
    inputs[kErrorStream].push(end - position);
    for (; position != end; ++position)
      inputs[kErrorStream].push(shape.pack_position(*position % shape.p));
    inputs[kErrorStream].end_packet();
  }
}

std::vector<int> encrypt_words(const Shape& shape, bool is_pkc, const Traffic& inputs,
                               Words& ciphertext) {
  const Words& error = inputs[kErrorStream];
  error.require_size(shape.n0 + shape.t);
  inputs[kKeyStream].require_size(shape.products * shape.words);
  inputs[kMessageStream].require_size(is_pkc ? shape.products * shape.words : 0);
  const auto send = [&](Polynomial block, const Integers& errors) {
    add_monomials(block, errors);
    ciphertext.append_bits(block.data(), shape.p);
    ciphertext.end_packet();
  };

  std::vector<int> weights;
  Polynomial sum(limbs_for(shape.p));
  std::size_t header = 0;
  for (int block = 0; block < shape.n0; ++block) {
    if (header >= error.size() || *error[header] >= error.size() - header) {
      throw SimulationError("the error stream's weights do not match its length");
    }
    weights.push_back(*error[header]);
    const Integers errors = shape.unpack_positions(error, header + 1, weights.back());
    header += 1 + errors.size();
    if (block == shape.products) {
      send(sum, errors);
      break;
    }
    const Polynomial key = inputs[kKeyStream].join_bits(block * shape.words, shape.p);
    if (is_pkc) {
      const Polynomial message = inputs[kMessageStream].join_bits(block * shape.words, shape.p);
      add_dense_product(sum, key, message, shape.p);
      send(message, errors);
    } else {
      add_sparse_product(sum, key, errors, shape.p);
    }
  }
  return weights;
}

}  // namespace pqcsim::ledacrypt::encrypt

#pragma once

#include "models/ledacrypt/encrypt/shape.hpp"
#include "sim/design/json.hpp"

// Encryption between operands and stream words, with no hardware in it.
namespace pqcsim::ledacrypt::encrypt {

void encode_operands(const Shape& shape, bool is_pkc, const Json& input, Traffic& inputs);
/// Appends the ciphertext's blocks to `ciphertext`, and returns the weights of the error's.
std::vector<int> encrypt_words(const Shape& shape, bool is_pkc, const Traffic& inputs,
                               Words& ciphertext);

}  // namespace pqcsim::ledacrypt::encrypt

#pragma once

#include <string>
#include <vector>

#include "models/rainbow/core/scheme.hpp"
#include "sim/design/json.hpp"

// Keys and vectors to and from the fields of an input. Readers throw an InputError.
namespace pqcsim::rainbow::core {

inline constexpr int kMostVinegarVariables = 512;
inline constexpr int kMostOilVariables = 320;

/// v1, o1 and o2, as far as the input's shape gives them.
Json implied_sizes(const Json& input, bool verifies);

Elements read_elements(const Shape& shape, const Json& input, const std::string& name, int count);
std::vector<Elements> read_vinegar(const Shape& shape, const Json& input);
PrivateKey read_private_key(const Shape& shape, const Json& input);
PublicKey read_public_key(const Shape& shape, const Json& input);

Json to_operand(const PrivateKey& key);
Json to_operand(const PublicKey& key);

}  // namespace pqcsim::rainbow::core

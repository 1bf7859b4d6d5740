#pragma once

#include "models/rainbow/core/protocol.hpp"
#include "models/rainbow/core/scheme.hpp"

// A host's four instructions. Each appends one packet to every stream that it uses.
namespace pqcsim::rainbow::core {

void load_private_key(const Shape& shape, const PrivateKey& key, Traffic& inputs);
void load_public_key(const Shape& shape, const PublicKey& key, Traffic& inputs);
void ask_signature(const Shape& shape, const Elements& digest, const std::vector<Elements>& vinegar,
                   Traffic& inputs);
void ask_verification(const Shape& shape, const Elements& digest, const Elements& signature,
                      Traffic& inputs);

}  // namespace pqcsim::rainbow::core

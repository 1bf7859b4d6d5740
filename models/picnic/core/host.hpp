#pragma once

#include "models/picnic/core/shape.hpp"
#include "sim/design/design.hpp"

namespace pqcsim::picnic::core {

// The host's side of the protocol.
void encode_request(const Shape& shape, const std::string& operation, const Json& input,
                    Traffic& inputs);
Json decode_reply(const Shape& shape, const std::string& operation, const Words& reply);
/// Adds what the host knows already: the public key's ciphertext, or the private key.
void complete_reply(const Shape& shape, const std::string& operation, const Json& input,
                    Json& output);

/// The transaction level: the core's side, in software.
Events serve_request(const Shape& shape, const Traffic& inputs, Words& reply);

}  // namespace pqcsim::picnic::core

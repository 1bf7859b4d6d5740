#pragma once

#include <vector>

#include "models/rainbow/core/scheme.hpp"

// A key as the host sends it: the key memory's lines, each filled up to whole 64-bit words.
namespace pqcsim::rainbow::core {

using KeyImage = std::vector<Limb>;

KeyImage to_image(const Shape& shape, const PrivateKey& key);
KeyImage to_image(const Shape& shape, const PublicKey& key);
PrivateKey private_key_from(const Shape& shape, const KeyImage& image);
PublicKey public_key_from(const Shape& shape, const KeyImage& image);

}  // namespace pqcsim::rainbow::core

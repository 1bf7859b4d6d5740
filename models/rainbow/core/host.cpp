#include "models/rainbow/core/host.hpp"

#include "models/rainbow/core/key_image.hpp"

namespace pqcsim::rainbow::core {

void load_private_key(const Shape& shape, const PrivateKey& key, Traffic& inputs) {
  const KeyImage image = to_image(shape, key);
  inputs[kPdi].push(control_word(code::kLoadPrivateKey));
  inputs[kPdi].end_packet();
  send_field(inputs[kSdi], code::kPrivateKeySegment, image, image.size() * sizeof(Limb));
  inputs[kSdi].end_packet();
}

void load_public_key(const Shape& shape, const PublicKey& key, Traffic& inputs) {
  const KeyImage image = to_image(shape, key);
  inputs[kPdi].push(control_word(code::kLoadPublicKey));
  send_field(inputs[kPdi], code::kPublicKeySegment, image, image.size() * sizeof(Limb));
  inputs[kPdi].end_packet();
}

void ask_signature(const Shape& shape, const Elements& digest, const std::vector<Elements>& vinegar,
                   Traffic& inputs) {
  inputs[kPdi].push(control_word(code::kSign));
  send_elements(shape, inputs[kPdi], code::kDigestSegment, digest);
  inputs[kPdi].end_packet();
  for (const Elements& attempt : vinegar) {
    pack_fields(inputs[kRdi].append(), attempt.data(), shape.v1, shape.bits);
  }
  inputs[kRdi].end_packet();
}

void ask_verification(const Shape& shape, const Elements& digest, const Elements& signature,
                      Traffic& inputs) {
  inputs[kPdi].push(control_word(code::kVerify));
  send_elements(shape, inputs[kPdi], code::kDigestSegment, digest, /*ends_input=*/false);
  send_elements(shape, inputs[kPdi], code::kSignatureSegment, signature);
  inputs[kPdi].end_packet();
}

}  // namespace pqcsim::rainbow::core

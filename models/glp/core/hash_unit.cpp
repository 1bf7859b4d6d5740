#include "models/glp/core/hash_unit.hpp"

namespace pqcsim::glp::core {

void OpaqueHasher::commit(const keccak::shake::Hasher::Inputs& inputs) {
  count_busy(is_absorbed_ || inputs.word != nullptr);
  if (inputs.word != nullptr) {
    sponge_.absorb_byte(*inputs.word);
    if (!inputs.last) return;
    is_absorbed_ = true;
    countdown_ = silent_cycles_;
    byte_ = sponge_.squeeze_integer(1);
  } else if (countdown_ > 0) {
    --countdown_;
  } else if (is_absorbed_ && inputs.take) {
    byte_ = sponge_.squeeze_integer(1);
    if (inputs.finish) reset_registers();
  }
}

void OpaqueHasher::reset_registers() {
  sponge_ = keccak::Sponge(keccak::kShake256);
  is_absorbed_ = false;
  countdown_ = 0;
}

void OpaqueHasher::probe(Probes& probes) const { probes.add("countdown", countdown_, 24); }

HashUnit::HashUnit(const Shape& shape) {
  if (shape.hash_unit == Shape::HashUnit::Shake) {
    shake_ = std::make_unique<keccak::shake::Hasher>("hasher", kHasherShape);
  } else {
    opaque_ = std::make_unique<OpaqueHasher>("hasher", shape);
  }
}

std::uint8_t HashUnit::digest_byte() const {
  Limb byte = 0;
  shake_ ? shake_->read_digest(&byte) : opaque_->read_digest(&byte);
  return byte;
}

}  // namespace pqcsim::glp::core

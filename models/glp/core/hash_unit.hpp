#pragma once

#include <memory>

#include "models/glp/core/shape.hpp"
#include "models/keccak/shake/hasher.hpp"

namespace pqcsim::glp::core {

/// Stands for a hash unit whose design is unknown: it gives SHAKE256's digest, whose last byte
/// comes `hash_cycles` after the input's last. It has no RTL.
class OpaqueHasher final : public Unit {
 public:
  OpaqueHasher(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), silent_cycles_(shape.hash_cycles - shape.scheme.hash_bytes) {}

  bool digest_valid() const { return is_absorbed_ && countdown_ == 0; }
  void read_digest(Limb* word) const { *word = byte_; }

  void commit(const keccak::shake::Hasher::Inputs& inputs);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const int silent_cycles_;
  keccak::Sponge sponge_{keccak::kShake256};
  bool is_absorbed_ = false;
  int countdown_ = 0;
  std::uint8_t byte_ = 0;
};

/// The hash unit that the parameters choose. Either takes a byte in any cycle.
class HashUnit {
 public:
  explicit HashUnit(const Shape& shape);

  bool digest_valid() const { return shake_ ? shake_->digest_valid() : opaque_->digest_valid(); }
  std::uint8_t digest_byte() const;
  void commit(const keccak::shake::Hasher::Inputs& inputs) {
    shake_ ? shake_->commit(inputs) : opaque_->commit(inputs);
  }

 private:
  std::unique_ptr<keccak::shake::Hasher> shake_;
  std::unique_ptr<OpaqueHasher> opaque_;
};

}  // namespace pqcsim::glp::core

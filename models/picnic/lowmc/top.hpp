#pragma once

#include <memory>

#include "models/picnic/lowmc/datapath.hpp"

namespace pqcsim::picnic::lowmc {

/// lowmc_controller: holds the key from its arrival until the last ciphertext has left.
class Controller final : public Unit {
 public:
  Controller(const sc_core::sc_module_name& name, const Cipher& cipher)
      : Unit(name), cipher_(cipher) {}

  const Bits& key() const { return key_; }
  bool keyed() const { return keyed_; }
  /// The packet's last plaintext is in.
  bool closed() const { return closed_; }

  void commit(const Stream& key, const Stream& plaintext, const Stream& ciphertext);
  void reset_registers() override { keyed_ = closed_ = false; }
  void probe(Probes& probes) const override;

 private:
  const Cipher cipher_;
  Bits key_{};
  bool keyed_ = false;
  bool closed_ = false;
};

class LowmcTop final : public Top {
 public:
  LowmcTop(const sc_core::sc_module_name& name, const Shape& shape);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  enum Phase { kLoadKey, kEncrypt, kUnload };

  const Cipher cipher_;
  Controller controller_;
  std::unique_ptr<Datapath> datapath_;
};

/// The lowest `width` bits of a stream's word.
inline Bits word_bits(const Limb* word, int width) {
  Bits bits{};
  copy_bits(bits.data(), 0, word, 0, width);
  return bits;
}

}  // namespace pqcsim::picnic::lowmc

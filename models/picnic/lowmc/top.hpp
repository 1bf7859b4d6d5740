#pragma once

#include <memory>

#include "models/picnic/lowmc/datapath.hpp"

namespace pqcsim::picnic::lowmc {

/// lowmc_controller: holds the key from its arrival until the last ciphertext has left.
template <class Vector>
class BasicController final : public Unit {
 public:
  BasicController(const sc_core::sc_module_name& name, const Cipher& cipher)
      : Unit(name), cipher_(cipher) {}

  const Vector& key() const { return key_; }
  bool keyed() const { return keyed_; }
  /// The packet's last plaintext is in.
  bool closed() const { return closed_; }

  void commit(const Stream& key, const Stream& plaintext, const Stream& ciphertext);
  void reset_registers() override { keyed_ = closed_ = false; }
  void probe(Probes& probes) const override;

 private:
  const Cipher cipher_;
  Vector key_{};
  bool keyed_ = false;
  bool closed_ = false;
};

template <class Vector>
class BasicLowmcTop final : public Top {
 public:
  BasicLowmcTop(const sc_core::sc_module_name& name, const Shape& shape);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  enum Phase { kLoadKey, kEncrypt, kUnload };

  const Cipher cipher_;
  BasicController<Vector> controller_;
  std::unique_ptr<BasicDatapath<Vector>> datapath_;
};

/// The lowest `width` bits of a stream's word.
template <class Vector = Bits>
Vector word_bits(const Limb* word, int width) {
  Vector bits{};
  copy_bits(bits.data(), 0, word, 0, width);
  return bits;
}

using Controller = BasicController<Bits>;
using LowmcTop = BasicLowmcTop<Bits>;

}  // namespace pqcsim::picnic::lowmc

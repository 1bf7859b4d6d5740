#pragma once

#include <vector>

#include "models/picnic/core/registers.hpp"
#include "models/picnic/lowmc/layer.hpp"

namespace pqcsim::picnic::core {

/// LowMC on shares. Two lanes have a datapath. When signing, the third lane's S-box inputs are
/// the other two plus those of the real encryption, which the first lane has run beforehand.
///
/// The cycle that starts it whitens. Each round has a cycle of AND gates, then the linear layer.
class Mpc final : public Unit {
 public:
  enum class Mode { Encrypt, Sign, Verify };
  struct Start {
    Mode mode;
    int first_player;
  };

  Mpc(const sc_core::sc_module_name& name, const Shape& shape);

  bool idle() const { return stage_ == kIdle; }
  const Views& views() const { return views_; }
  /// Of the real encryption, or when verifying the public key's.
  const Bits& ciphertext() const { return ciphertext_; }

  /// The key shares in `tapes` are read at the start, and the rest until the unit is idle again.
  void commit(const Start* start, const Tapes& tapes, const Registers& registers);
  void reset_registers() override { stage_ = kIdle; }
  void probe(Probes& probes) const override;

 private:
  enum Stage { kIdle, kGates, kLinear };
  static constexpr int kDatapaths = 2;

  int datapaths_in_use() const { return mode_ == Mode::Encrypt ? 1 : kDatapaths; }
  void whiten(const Start& start, const Tapes& tapes, const Registers& registers);
  void evaluate_gates(const Tapes& tapes);
  void apply_linear();

  const Instance instance_;
  const lowmc::Shape shape_;
  std::array<lowmc::Layer, kDatapaths> layers_;
  Stage stage_ = kIdle;
  Mode mode_ = Mode::Encrypt;
  int round_ = 0;
  int pass_ = 0;
  std::array<Bits, kDatapaths> keys_{};
  std::array<lowmc::RoundInput, kDatapaths> shares_{};
  std::vector<Limb> real_heads_;  ///< the S-box inputs of the real encryption, by round
  Bits ciphertext_{};
  Views views_;
};

}  // namespace pqcsim::picnic::core

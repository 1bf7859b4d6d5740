#pragma once

#include <vector>

#include "models/rainbow/core/protocol.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::rainbow::core {

/// Reads instructions and the segments that follow them, and sends each field where it belongs.
class PreProcessor final : public Unit {
 public:
  /// What this cycle's word sets off.
  struct Wires {
    Limb word = 0;
    bool key_start = false;
    bool key_is_public = false;
    bool key_valid = false;
    bool start = false;
    bool refuse = false;  ///< the instruction is unknown
  };

  PreProcessor(const sc_core::sc_module_name& name, const Shape& shape);

  const Wires& wires() const { return wires_; }
  bool loads_key() const { return state_ != kInstruction && field_ < kDigest; }
  bool verifies() const { return verifies_; }
  const Limb* digest() const { return digest_.data(); }
  const Limb* signature() const { return signature_.data(); }

  void evaluate(Stream& pdi, Stream& sdi, bool idle);
  void commit();
  void reset_registers() override { state_ = kInstruction; }
  void probe(Probes& probes) const override;

 private:
  enum State : unsigned { kInstruction, kHeader, kData };
  enum Field : unsigned { kPrivateKey, kPublicKey, kDigest, kSignature };

  bool awaits_signature() const { return verifies_ && field_ == kDigest; }

  State state_ = kInstruction;
  Field field_ = kPrivateKey;
  unsigned bytes_ = 0;
  bool final_ = false;
  bool verifies_ = false;
  std::vector<Limb> digest_;
  std::vector<Limb> signature_;

  Wires wires_;
  bool takes_ = false;
  bool segment_ends_ = false;
  bool field_ends_ = false;
};

}  // namespace pqcsim::rainbow::core

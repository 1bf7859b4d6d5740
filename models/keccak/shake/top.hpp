#pragma once

#include "models/keccak/shake/controller.hpp"
#include "models/keccak/shake/hasher.hpp"

namespace pqcsim::keccak::shake {

class ShakeTop final : public Top {
 public:
  ShakeTop(const sc_core::sc_module_name& name, const Shape& shape);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  enum Phase { kSetUp, kAbsorb, kPermute, kSqueeze };

  const Shape shape_;
  Controller controller_;
  Hasher hasher_;
  State digest_word_{};
};

}  // namespace pqcsim::keccak::shake

#pragma once

#include "models/lattice/ntt/transformer.hpp"
#include "sim/hardware/stream_port.hpp"

namespace pqcsim::lattice::ntt {

/// The fields of an input word, {operation, b, a}.
struct OperandWord {
  static constexpr int kOperationBits = 2;

  static OperandWord unpack(Limb word, int width) {
    const Limb code = word >> 2 * width & low_mask(kOperationBits);
    return {code >= 2 ? Transform::Multiply : static_cast<Transform>(code),
            static_cast<std::uint32_t>(word >> width & low_mask(width)),
            static_cast<std::uint32_t>(word & low_mask(width))};
  }
  Limb pack(int width) const { return (static_cast<Limb>(operation) << width | b) << width | a; }

  Transform operation;
  std::uint32_t b;
  std::uint32_t a;
};

class NttTop final : public Top {
 public:
  NttTop(const sc_core::sc_module_name& name, const Shape& shape);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  const Shape shape_;
  StreamPort port_;
  Transformer transformer_;
  bool sends_spectrum_ = false;
  Limb result_word_ = 0;
};

}  // namespace pqcsim::lattice::ntt

#pragma once

#include <memory>

#include "models/picnic/lowmc/matrix.hpp"

namespace pqcsim::picnic::lowmc {

/// What enters a round.
struct RoundInput {
  Bits state{};
  Bits head_key{};  ///< a reduced round key, added after the S-boxes; zero with plain constants
};

/// The linear parts of the cipher, for one block or one share of it: the whitening and
/// lowmc_layer. Keys are extended ones.
class Layer final : public sc_core::sc_module {
 public:
  Layer(const sc_core::sc_module_name& name, const Shape& shape);

  RoundInput whiten(const Bits& plaintext, const Bits& key);
  /// One pass over a round's matrices. After the last, `next` is the following round's input.
  void apply(int round, int pass, const Bits& substituted, const Bits& key, RoundInput& next);
  void commit();

 private:
  Bits apply_split(int round, int pass, const Bits& substituted);

  const Shape shape_;
  const std::shared_ptr<const Tables> tables_;
  Matrix whitening_;
  Matrix round_key_;
  Matrix linear_;
  std::unique_ptr<Matrix> tail_;
  std::unique_ptr<Matrix> last_;
};

}  // namespace pqcsim::picnic::lowmc

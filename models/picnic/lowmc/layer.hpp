#pragma once

#include <memory>

#include "models/picnic/lowmc/matrix.hpp"

namespace pqcsim::picnic::lowmc {

/// What enters a round.
template <class Vector>
struct BasicRoundInput {
  Vector state{};
  Vector head_key{};  ///< a reduced round key, added after the S-boxes; zero with plain constants
};

/// The linear parts of the cipher, for one block or one share of it: the whitening and
/// lowmc_layer. Keys are extended ones.
template <class Vector>
class BasicLayer final : public sc_core::sc_module {
 public:
  BasicLayer(const sc_core::sc_module_name& name, const Shape& shape);

  BasicRoundInput<Vector> whiten(const Vector& plaintext, const Vector& key);
  /// One pass over a round's matrices. After the last, `next` is the following round's input.
  void apply(int round, int pass, const Vector& substituted, const Vector& key,
             BasicRoundInput<Vector>& next);
  void commit();

 private:
  Vector apply_split(int round, int pass, const Vector& substituted);

  const Shape shape_;
  const std::shared_ptr<const Tables> tables_;
  BasicMatrix<Vector> whitening_;
  BasicMatrix<Vector> round_key_;
  BasicMatrix<Vector> linear_;
  std::unique_ptr<BasicMatrix<Vector>> tail_;
  std::unique_ptr<BasicMatrix<Vector>> last_;
};

using RoundInput = BasicRoundInput<Bits>;
using Layer = BasicLayer<Bits>;

}  // namespace pqcsim::picnic::lowmc

#pragma once

#include <memory>
#include <vector>

#include "models/picnic/lowmc/shape.hpp"
#include "sim/design/design.hpp"

namespace pqcsim::picnic::lowmc {

/// The matrices that the hardware holds, after the reductions of Dinur et al. (EUROCRYPT 2019).
/// A list has an entry for each round, zero where the round needs none.
struct Tables {
  using List = std::vector<LinearMap>;

  List whitening;  ///< one matrix: K_0, or H_0 with H_1 below it
  List round_key;  ///< K_i, or H_(i+1): a reduced key is worked out a round ahead
  List linear;     ///< L_i, or the head rows of Z_i
  // The rest is there only if the linear layer is split.
  List tail;                            ///< R_i
  List last;                            ///< one matrix: the tail rows of Z_r
  std::vector<std::vector<int>> order;  ///< the bits that R_i takes, then those that pass by it
};

/// Cached.
std::shared_ptr<const Tables> tables_of(const Shape& shape);
std::vector<RtlTable> rtl_tables(const Shape& shape);
/// lowmc_layer and all that it needs, in compile order.
std::vector<std::string> layer_sources();

}  // namespace pqcsim::picnic::lowmc

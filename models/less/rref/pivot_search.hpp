#pragma once

#include "models/less/rref/shape.hpp"
#include "sim/hardware/delay_line.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::less::rref {

/// Watches the words being written: zero detectors, a priority encoder, and the leftmost
/// non-zero entry so far. Rows come in ascending order, so a tie keeps the lowest row.
class PivotSearch final : public Unit {
 public:
  struct Best {
    bool ready = false;
    Pivot pivot;
    int row = 0;
    int base = 0;
  };

  PivotSearch(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), shape_(shape) {}

  const Best& best() const { return best_; }

  /// `word` is in the write stage; `take` starts a new search.
  void commit(const DelayLine<Token>& tokens, const Element* word, bool take);
  void reset_registers() override { best_ = {}; }
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  // The flags matter only through their leftmost bit, so that is what this register holds.
  int flagged_lane_ = 0;
  int encoded_lane_ = 0;  ///< `lanes` if the word is zero
  Best best_;
};

}  // namespace pqcsim::less::rref

#pragma once

#include <vector>

#include "models/glp/sparse/sparse_multiplier.hpp"

namespace pqcsim::glp::sparse {

/// The stand-alone unit's own registers: the terms of c, the stage and the verdict.
class Controller final : public Unit {
 public:
  enum Stage { kLoad, kFill, kColumns, kUnload };

  Controller(const sc_core::sc_module_name& name, const Shape& shape, bool early_abort);

  Stage stage() const { return stage_; }
  bool accepted() const { return accepted_; }
  int last_column() const { return last_column_; }
  const Term* terms(int step) const { return &terms_[step * shape_.lanes]; }
  bool stops(const SparseMultiplier& multiplier) const {
    return multiplier.z_valid() &&
           (multiplier.z_column() == shape_.n - 1 || (early_abort_ && !multiplier.in_range()));
  }

  /// Part of an edge: the next term of c has come in.
  void store(const Term& term);
  void commit(bool loaded, const SparseMultiplier& multiplier, bool unloaded);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  const bool early_abort_;
  std::vector<Term> terms_;
  int stored_ = 0;
  Stage stage_ = kLoad;
  bool filling_ = false;
  bool accepted_ = false;
  int last_column_ = 0;
};

}  // namespace pqcsim::glp::sparse

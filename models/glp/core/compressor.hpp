#pragma once

#include <optional>

#include "models/glp/core/rounder.hpp"
#include "models/glp/sparse/sparse_multiplier.hpp"
#include "sim/hardware/ram.hpp"

namespace pqcsim::glp::core {

/// glp_compressor: holds the candidate, and replaces it with the signature column by column as the
/// sparse multiplier delivers z1 and z2.
class Compressor final : public Unit {
 public:
  Compressor(const sc_core::sc_module_name& name, const Shape& shape);

  /// The verdict, in the cycle in which a column ends the attempt.
  std::optional<Verdict> verdict() const;
  int column() const { return column_; }
  /// The word read in the cycle before. A candidate's `tag` holds its low part.
  const Column& read_data() const { return columns_.read_data(); }

  /// Parts of an edge outside the sparse product.
  void store(const Rounder& rounder);
  void read(int index) { columns_.read(index); }
  void write_secret(int index, const EntryWord& key) {
    multiplier_.write_secret(index, {key.y1, key.y2});
  }
  void start() { multiplier_.commit(/*start=*/true, false, nullptr, {}); }
  /// An edge of the sparse product.
  void commit(const Digest& digest);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  Column compress() const;

  const Shape shape_;
  sparse::SparseMultiplier multiplier_;
  Ram<Column> columns_;
  std::array<Term, Scheme::kWeight> terms_;  ///< wires, one for each lane
  std::int32_t r_ = 0;
  std::int32_t low_ = 0;
  bool valid_ = false;
  bool in_range_ = false;
  int column_ = 0;
  Column compressed_;
  int escapes_ = 0;
};

}  // namespace pqcsim::glp::core

#include "models/glp/core/compressor.hpp"

namespace pqcsim::glp::core {

Compressor::Compressor(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      shape_(shape),
      multiplier_("sparse_multiplier", shape.sparse),
      columns_(shape.scheme.n) {}

std::optional<Verdict> Compressor::verdict() const {
  if (!valid_) return {};
  if (!in_range_) return Verdict::Range;
  if (compressed_.tag == Column::kEscape && escapes_ == shape_.scheme.most_escapes) {
    return Verdict::Escapes;
  }
  if (column_ == shape_.scheme.n - 1) return Verdict::Accept;
  return {};
}

void Compressor::store(const Rounder& rounder) {
  const EntryWord& word = rounder.word();
  columns_.write(rounder.read().index, {word.r, word.y1, word.y2, rounder.low()});
}

Column Compressor::compress() const {
  // r - z2 has another high part than r just when z2 takes r's low part out of its range, so the
  // division done for the hash serves again.
  const Scheme& scheme = shape_.scheme;
  const auto [z1, z2] = multiplier_.z();
  const std::int32_t beyond_half = r_ - z2 - scheme.half;
  if (beyond_half > -scheme.bound && beyond_half <= scheme.bound) {
    return {0, z1 + scheme.bound, z2 + scheme.bound, Column::kEscape};
  }
  const std::int32_t low = low_ - z2;
  return {0, z1 + scheme.bound, 0,
          low < 0                 ? Column::kUp
          : low >= scheme.divisor ? Column::kDown
                                  : Column::kSame};
}

void Compressor::commit(const Digest& digest) {
  const bool stops = verdict().has_value();
  const Column candidate = columns_.read_data();
  count_busy(valid_);
  columns_.read(multiplier_.column());
  if (valid_) {
    columns_.write(column_, compressed_);
    escapes_ += compressed_.tag == Column::kEscape ? 1 : 0;
  }
  valid_ = multiplier_.z_valid();
  if (valid_) {
    in_range_ = multiplier_.in_range();
    column_ = multiplier_.z_column();
    compressed_ = compress();
  }
  r_ = candidate.residue;
  low_ = candidate.tag;

  const int lanes = shape_.sparse.lanes;
  for (int lane = 0; lane < lanes; ++lane)
    terms_[lane] = digest.term(multiplier_.step() * lanes + lane);
  multiplier_.commit(false, stops, terms_.data(), {candidate.first, candidate.second});
  if (stops) reset_registers();
}

void Compressor::reset_registers() {
  valid_ = false;
  escapes_ = 0;
}

void Compressor::probe(Probes& probes) const {
  probes.add("valid_q", valid_);
  probes.add("column_q", column_, shape_.index_bits);
  probes.add("tag_q", compressed_.tag, 2);
  probes.add("escapes_q", escapes_, count_bits(shape_.scheme.most_escapes));
}

}  // namespace pqcsim::glp::core

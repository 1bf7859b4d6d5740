#pragma once

#include <deque>
#include <vector>

#include "models/ledacrypt/ddm/schoolbook.hpp"

namespace pqcsim::ledacrypt::ddm {

/// The partial products, each half in a RAM of its own. One read of them all, and the XOR of those
/// that overlap there, gives a word of the whole product.
template <class Word>
class ProductMemory final : public Unit {
 public:
  ProductMemory(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name),
        shape_(shape),
        halves_(2 * shape.products, shape),
        overlapping_(2 * shape.parts + 1) {
    for (int half = 0; half < 2 * shape.products; ++half) {
      const std::uint64_t places = shape.places_of(half / 2) << half % 2;
      for (int part = 0; part < 2 * shape.parts; ++part)
        overlapping_[part] |= (places >> part & 1) << half;
    }
  }

  /// The word of the whole product that was asked for two cycles ago.
  const Word& whole() const { return whole_; }

  /// `arriving` is the fold whose words are at the RAMs' outputs, and `slot` the oldest.
  void commit(bool reads, int offset, const Fold& arriving, const Slot& slot,
              const std::deque<Schoolbook<Word>>& units) {
    if (arriving.adds || arriving.is_upper) whole_ = halves_.sum(overlapping_[arriving.part]);
    if (reads) halves_.read(offset);
    if (slot.ends_column) {
      for (int unit = 0; unit < shape_.units; ++unit) {
        const int product = written_.part / 2 * shape_.units + unit;
        halves_[2 * product + written_.part % 2].write(written_.offset, units[unit].column());
      }
      written_ = written_.next(shape_);
    } else if (!slot.valid) {
      written_ = {};
    }
    count_busy(reads || slot.ends_column);
  }
  void reset_registers() override {}
  void probe(Probes& probes) const override {
    probes.add("written_half_q", written_.part, count_bits(2 * shape_.rounds));
    probes.add("written_offset_q", written_.offset, shape_.part_address_bits);
    probe_word(probes, "whole_q", whole_, shape_.bw);
  }

 private:
  const Shape& shape_;
  Banks<Word> halves_;
  std::vector<std::uint64_t> overlapping_;  ///< by part of the whole product
  Place written_;
  Word whole_{};
};

}  // namespace pqcsim::ledacrypt::ddm

#pragma once

#include <deque>

#include "models/ledacrypt/sdm/core.hpp"

namespace pqcsim::ledacrypt::sdm {

/// Joins the same word of all accumulators into the output register, and cuts the last one to p.
template <class Word>
class XorTree final : public Unit {
 public:
  XorTree(const sc_core::sc_module_name& name, const Shape& shape) : Unit(name), shape_(shape) {}

  const Word& product() const { return product_; }

  void commit(bool advances, bool is_last, const std::deque<Core<Word>>& cores) {
    count_busy(advances);
    if (!advances) return;
    product_ = {};
    for (const Core<Word>& core : cores) product_ = product_ ^ core.sum();
    if (is_last) product_ = product_ & word_mask<Word>(shape_.tail_bits);
  }
  void reset_registers() override {}
  void probe(Probes& probes) const override {
    probe_word(probes, "product_q", product_, shape_.bw);
  }

 private:
  const Shape& shape_;
  Word product_{};
};

}  // namespace pqcsim::ledacrypt::sdm

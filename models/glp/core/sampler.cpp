#include "models/glp/core/sampler.hpp"

namespace pqcsim::glp::core {

Sampler::Sampler(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      scheme_(shape.scheme),
      permutation_("permutation", keccak::kShake256.rate_bytes, 1, kFrontDomain),
      divider_(2 * shape.scheme.k + 1, shape.draw_stages) {}

void Sampler::commit(bool restart, bool start, const Seed& seed) {
  if (active_) {
    draw(seed);
  } else {
    permutation_.commit({/*clear=*/true});
    active_ = start;
  }
  if (!restart) return;
  reset_registers();
  counter_ = seed.back();
}

void Sampler::draw(const Seed& seed) {
  constexpr int kRate = keccak::kShake256.rate_bytes;
  const bool ends = finishes();
  const bool has_byte = squeezing_ && permutation_.ready();
  count_busy(true);
  count_ += writes() ? 1 : 0;
  divider_.commit(draw_valid_, draw_);
  draw_valid_ = has_byte && third_ == 2;
  if (has_byte) {
    draw_ = draw_ >> 8 | get_bits(permutation_.state().data(), 8 * byte_index_, 8) << 16;
    third_ = third_ == 2 ? 0 : third_ + 1;
    byte_index_ = byte_index_ == kRate - 1 ? 0 : byte_index_ + 1;
  }
  if (squeezing_) {
    permutation_.commit({false, /*start=*/has_byte && byte_index_ == 0});
  } else {
    keccak::State block{Scheme::kMasks};
    copy_bits(block.data(), 8, seed.data(), 0, 8 * Scheme::kSeedBytes);
    put_bits(block.data(), 8 + 8 * Scheme::kSeedBytes, kLimbBits, counter_);
    put_bits(block.data(), 8 + 8 * kSeedAndCounterBytes, 8, keccak::kShake256.suffix);
    put_bits(block.data(), 8 * kRate - 1, 1, 1);
    permutation_.commit({false, /*start=*/true, block.data()});
  }
  squeezing_ = true;
  if (!ends) return;
  reset_registers();
  ++counter_;
}

void Sampler::reset_registers() {
  active_ = squeezing_ = draw_valid_ = false;
  byte_index_ = third_ = count_ = 0;
  divider_.clear();
}

void Sampler::probe(Probes& probes) const {
  probes.add("active_q", active_);
  probes.add("counter_q", counter_, kLimbBits);
  probes.add("count_q", count_, index_bits(2 * scheme_.n));
}

}  // namespace pqcsim::glp::core

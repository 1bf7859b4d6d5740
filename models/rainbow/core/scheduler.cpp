#include "models/rainbow/core/scheduler.hpp"

namespace pqcsim::rainbow::core {

Scheduler::Scheduler(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      shape_(shape),
      x_(shape.n),
      offset1_(shape.m),
      offset2_(shape.n),
      short_ring_(shape.n, shape.lanes),
      long_ring_(shape.n + 1, shape.lanes),
      monomials_(shape.monomial_lines * shape.lanes),
      values_(shape.n + 1),
      masked_line_(shape.lanes) {}

const Element* Scheduler::aux(const Step& step) {
  const int first = step.line * shape_.lanes;
  if (step.state == State::Evaluate) return &monomials_[first];
  const int ones = std::clamp(shape_.blocks[step.block].head - first, 0, shape_.lanes);
  if (ones == 0) return short_ring_.line();
  std::fill_n(masked_line_.begin(), ones, 1);
  std::copy_n(short_ring_.line() + ones, shape_.lanes - ones, masked_line_.begin() + ones);
  return masked_line_.data();
}

void Scheduler::copy_offset(const KeyMemory& key_memory, int first_line, Elements& offset) const {
  const int first = (key_memory.write_address() - first_line) * shape_.lanes;
  const int count = std::min<int>(shape_.lanes, static_cast<int>(offset.size()) - first);
  if (first < 0 || count <= 0) return;
  unpack_fields(&offset[first], key_memory.write_line(), count, shape_.bits);
}

void Scheduler::load_rings(Block block, const PreProcessor& pre_processor) {
  const BlockShape& layout = shape_.blocks[block];
  if (block == kAffine1 || block == kPublic) {
    const Limb* const given = block == kPublic ? pre_processor.signature() : pre_processor.digest();
    unpack_fields(values_.data(), given, layout.known, shape_.bits);
  } else {
    std::copy_n(x_.begin(), layout.known, values_.begin());
  }
  if (layout.is_polynomial) {
    values_[layout.known] = 1;
    long_ring_.load(values_.data(), layout.period, layout.head);
  } else {
    const Elements& offset = block == kAffine1 ? offset1_ : offset2_;
    for (int i = 0; i < layout.known; ++i) values_[i] ^= offset[i];
  }
  short_ring_.load(values_.data(), layout.known, layout.head);
}

void Scheduler::commit(const Step& step, const Step& next, const Sources& sources,
                       const Element* products) {
  count_busy(step.multiplies());
  if (step.state == State::Fetch && sources.rdi.fires()) {
    unpack_fields(x_.data(), sources.rdi.data, shape_.v1, shape_.bits);
  } else if (step.state == State::Swap) {
    sources.solver.read_solution(&x_[shape_.blocks[step.block].known]);
  } else if (step.state == State::Products) {
    std::copy_n(products, shape_.lanes, &monomials_[step.line * shape_.lanes]);
  }

  if (next.uses_rings() && next.line == 0) {
    load_rings(next.block, sources.pre_processor);
  } else if (step.uses_rings()) {
    short_ring_.turn();
    long_ring_.turn();
  }

  if (sources.key_memory.writes()) {
    copy_offset(sources.key_memory, 0, offset1_);
    copy_offset(sources.key_memory, shape_.private_lines - shape_.blocks[kAffine2].lines, offset2_);
  }
}

void Scheduler::probe(Probes& probes) const {
  probes.add_wide("x", shape_.n * shape_.bits,
                  [this](Limb* out) { pack_fields(out, x_.data(), shape_.n, shape_.bits); });
  for (const Ring* ring : {&short_ring_, &long_ring_}) {
    probes.add_wide(
        ring == &short_ring_ ? "short_line" : "long_line", shape_.line_bits,
        [this, ring](Limb* out) { pack_fields(out, ring->line(), shape_.lanes, shape_.bits); });
  }
}

}  // namespace pqcsim::rainbow::core

#include "models/glp/core/rounder.hpp"

namespace pqcsim::glp::core {

Rounder::Rounder(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name), scheme_(shape.scheme), divider_(shape.scheme.divisor, shape.high_stages + 1) {}

void Rounder::commit(const Read& read, const EntryWord& word) {
  const std::int32_t lift = scheme_.bound + scheme_.most_high * scheme_.divisor;
  count_busy(fetched_.valid || !divider_.is_empty());
  divider_.commit(fetched_.valid, word.r + (word.r > scheme_.half ? lift - scheme_.p : lift),
                  {fetched_, word});
  fetched_ = read;
}

void Rounder::reset_registers() {
  fetched_ = {};
  divider_.clear();
}

void Rounder::probe(Probes& probes) const { probes.add("fetched_q", fetched_.valid); }

}  // namespace pqcsim::glp::core

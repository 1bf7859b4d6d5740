#include "models/rainbow/lss/normaliser.hpp"

namespace pqcsim::rainbow {

void Normaliser::evaluate(const Element* pivot_row, int column) {
  pivot_ = pivot_row[column];
  inverse_ = field_.inverse(pivot_);
  std::fill(normalised_.begin(), normalised_.end(), 0);
  field_.add_multiple(normalised_.data(), pivot_row, inverse_, normalised_.size());
}

void Normaliser::probe(Probes& probes) const {
  probes.add("pivot", pivot_, shape_.bits);
  probes.add("inverse", inverse_, shape_.bits);
  probes.add_wide("normalised", shape_.row_bits, [this](Limb* out) {
    pack_fields(out, normalised_.data(), shape_.columns, shape_.bits);
  });
}

}  // namespace pqcsim::rainbow

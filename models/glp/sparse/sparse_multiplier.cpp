#include "models/glp/sparse/sparse_multiplier.hpp"

namespace pqcsim::glp::sparse {

SparseMultiplier::SparseMultiplier(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name), shape_(shape), last_step_(shape.steps() - 1), secrets_(shape.n) {}

void SparseMultiplier::commit(bool start, bool stop, const Term* terms, const Values& y) {
  if (!active_) {
    active_ = start;
    return;
  }
  count_busy(true);
  const int mask = shape_.n - 1;
  if (z_valid_) z_column_ = (z_column_ + 1) & mask;
  z_valid_ = fetched_last_;
  for (int way = 0; way < Shape::kMostWays; ++way) {
    z_[way] = (fetched_first_ ? y[way] : z_[way]) + fetched_sum_[way];
  }

  Values sum{};
  const int lanes = std::min(shape_.lanes, shape_.weight - step_ * shape_.lanes);
  for (int lane = 0; lane < lanes; ++lane) {
    const int index = column_ - terms[lane].position;
    const int sign = terms[lane].negative != (index < 0) ? -1 : 1;
    for (int way = 0; way < Shape::kMostWays; ++way) sum[way] += sign * secrets_[index & mask][way];
  }
  fetched_sum_ = sum;
  fetched_first_ = step_ == 0;
  fetched_last_ = step_ == last_step_;
  step_ = fetched_last_ ? 0 : step_ + 1;
  if (fetched_last_) column_ = (column_ + 1) & mask;
  if (stop) reset_registers();
}

void SparseMultiplier::reset_registers() {
  active_ = fetched_last_ = z_valid_ = false;
  step_ = column_ = z_column_ = 0;
}

void SparseMultiplier::probe(Probes& probes) const {
  probes.add("active_q", active_);
  probes.add("step_q", step_, index_bits(shape_.steps()));
  probes.add("column_q", column_, index_bits(shape_.n));
  probes.add("z_valid_q", z_valid_);
  for (int way = 0; way < shape_.ways; ++way) {
    probes.add("z" + std::to_string(way + 1) + "_q", z_[way], shape_.z_bits());
  }
}

}  // namespace pqcsim::glp::sparse

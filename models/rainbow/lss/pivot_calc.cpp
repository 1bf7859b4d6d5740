#include "models/rainbow/lss/pivot_calc.hpp"

namespace pqcsim::rainbow {

void PivotCalc::evaluate(const FieldMatrix& matrix) {
  pi_ = 0;
  while (pi_ < shape_.n && (en_[pi_] == 0 || matrix[pi_][pj_] == 0)) ++pi_;
}

void PivotCalc::commit(bool solving, bool step) {
  count_busy(solving);
  if (!step) return;
  valid_ = found() && (valid_ || pj_ == 0);
  std::copy(pi_seq_.begin() + 1, pi_seq_.end(), pi_seq_.begin());
  pi_seq_.back() = found() ? pi_ : 0;
  if (found()) en_[pi_] = 0;
  if (++pj_ == shape_.n) reset_registers();
}

void PivotCalc::reset_registers() {
  std::fill(en_.begin(), en_.end(), 1);
  pj_ = 0;
}

void PivotCalc::probe(Probes& probes) const {
  probes.add("pj_q", pj_, shape_.row_index_bits);
  probes.add("pi", pi_, shape_.row_index_bits);
  probes.add("valid_q", valid_);
  probes.add_wide("en_q", shape_.n,
                  [this](Limb* out) { pack_fields(out, en_.data(), shape_.n, 1); });
  probes.add_wide("pi_seq_q", shape_.n * shape_.row_index_bits, [this](Limb* out) {
    pack_fields(out, pi_seq_.data(), shape_.n, shape_.row_index_bits);
  });
}

}  // namespace pqcsim::rainbow

#include "models/less/core/monomial_multiplier.hpp"

namespace pqcsim::less::core {

MonomialMultiplier::MonomialMultiplier(const sc_core::sc_module_name& name, const Shape& shape,
                                       const Sources& sources, int engine)
    : Worker(name, shape),
      sources_(sources),
      engine_(engine),
      inverses_(PrimeField(shape.q).inverses()),
      targets_(shape.n),
      factors_(shape.n),
      used_(shape.n),
      row_(shape.rref.beats * shape.rref.lanes),
      buffer_(shape.double_buffering ? shape.k * row_.size() : 0),
      word_(limbs_for(shape.rref.word_bits)) {}

void MonomialMultiplier::begin() {
  if (order_.kind != Order::kPrepare) return;
  const bool verifies = sources_.host.op == Op::Verify;
  round_ = order_.index * shape_.engines + engine_;
  generator_ = verifies ? sources_.tree.challenge(round_) : 0;
  next_unused_ = shape_.k;
  std::fill(used_.begin(), used_.end(), false);
  stage_ = verifies ? 0 : 1;
}

void MonomialMultiplier::evaluate(Stream& matrix) {
  const bool transfers = order_.kind == Order::kTransfer;
  const bool pushes =
      order_.kind == Order::kMultiplyRows && stage_ == kPush && !shape_.double_buffering;
  matrix.valid = busy() && (transfers || pushes);
  matrix.data = word_.data();
  if (!matrix.valid) return;
  const Element* row = transfers ? &buffer_[outer_ * row_.size()] : row_.data();
  std::fill(word_.begin(), word_.end(), 0);
  pack_fields(word_.data(), row + inner_ * shape_.rref.lanes, shape_.rref.lanes,
              shape_.rref.entry_bits);
}

void MonomialMultiplier::work() {
  if (order_.kind == Order::kPrepare) return stage_ == 0 ? read_response() : prepare();
  if (order_.kind == Order::kMultiplyRows) return multiply();
  if (wraps(inner_, shape_.rref.beats) && wraps(outer_, shape_.k)) finish();
}

void MonomialMultiplier::set(int column, int target, int factor) {
  const int slot = sources_.generators.slot(generator_, column);
  targets_[slot] = target;
  factors_[slot] = factor;
}

void MonomialMultiplier::read_response() {
  // The engines keep in step, so one without a response lets these cycles pass.
  if (generator_ != 0) {
    HostPort& host = sources_.host;
    const std::uint8_t* bytes =
        &host.signature[shape_.response_offset +
                        sources_.tree.response_of_round(round_) * shape_.response_bytes];
    const int source = read_field(bytes, inner_ * shape_.column_bits, shape_.column_bits);
    const int factor = read_field(bytes, shape_.k * shape_.column_bits + inner_ * shape_.entry_bits,
                                  shape_.entry_bits);
    if (source >= shape_.n || used_[source] || factor == 0 || factor >= shape_.q) {
      host.valid = false;
    } else {
      used_[source] = true;
      set(source, inner_, factor);
    }
  }
  if (wraps(inner_, shape_.k)) stage_ = 1;
}

void MonomialMultiplier::prepare() {
  const MonomialSampler& sampler = sources_.sampler;
  const int column = inner_;
  if (sources_.host.op == Op::Keygen) {
    set(sampler.target(column), column, inverses_[sampler.factor(column)]);
  } else if (generator_ == 0) {
    set(column, sampler.target(column), sampler.factor(column));
  } else if (!used_[column]) {
    set(column, std::min(next_unused_++, shape_.n - 1), 1);
  }
  if (wraps(inner_, shape_.n)) finish();
}

void MonomialMultiplier::multiply() {
  if (stage_ == kPivot) {
    std::fill(row_.begin(), row_.end(), 0);
    row_[targets_[outer_]] = factors_[outer_];
    stage_ = kScatter;
  } else if (stage_ == kScatter) {
    const Element* entries = sources_.generators.row(generator_, outer_);
    for (int index = inner_; index < std::min(inner_ + shape_.path_width, shape_.m); ++index) {
      row_[targets_[shape_.k + index]] = entries[index] * factors_[shape_.k + index] % shape_.q;
    }
    if (wraps(inner_, shape_.m, shape_.path_width)) stage_ = kPush;
  } else {
    const int first = inner_ * shape_.rref.lanes;
    if (shape_.double_buffering)
      std::copy_n(&row_[first], shape_.rref.lanes, &buffer_[outer_ * row_.size() + first]);
    if (!wraps(inner_, shape_.rref.beats)) return;
    stage_ = kPivot;
    if (wraps(outer_, shape_.k)) finish();
  }
}

}  // namespace pqcsim::less::core

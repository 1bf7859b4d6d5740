#include "models/less/core/encoder.hpp"

namespace pqcsim::less::core {

Encoder::Encoder(const sc_core::sc_module_name& name, const Shape& shape, HostPort& host,
                 const SeedTree& tree, const std::deque<Engine>& engines)
    : Worker(name, shape),
      host_(host),
      tree_(tree),
      engines_(engines),
      sources_(shape.n),
      secret_sources_(shape.n),
      secret_factors_(shape.n) {}

void Encoder::work() {
  if (order_.kind == Order::kEncodeGenerators) return encode_generator();
  if (order_.kind == Order::kEncodeResponse) return encode_response();
  const MonomialSampler& secret = engines_[0].sampler;
  secret_sources_[secret.target(inner_)] = inner_;
  secret_factors_[secret.target(inner_)] = secret.factor(inner_);
  if (wraps(inner_, shape_.n)) finish();
}

void Encoder::encode_generator() {
  const Transposer& reduced = engines_[engine_].transposer;
  const int generator = order_.index * shape_.engines + engine_;
  std::uint8_t* bytes =
      &host_.key[shape_.sk_bytes + shape_.seed_bytes + generator * shape_.generator_bytes];
  if (stage_ == 0) {
    write_field(bytes, inner_, reduced.is_pivot(inner_) ? 1 : 0);
    if (!reduced.is_pivot(inner_)) sources_[count_++] = inner_;
    if (wraps(inner_, shape_.n)) stage_ = 1;
    return;
  }
  for (int index = inner_; index < std::min(inner_ + shape_.path_width, shape_.m); ++index) {
    write_field(bytes + shape_.flag_bytes, (outer_ * shape_.m + index) * shape_.entry_bits,
                reduced.entry(outer_, sources_[index]));
  }
  if (!wraps(inner_, shape_.m, shape_.path_width) || !wraps(outer_, shape_.k)) return;
  stage_ = count_ = 0;
  if (wraps(engine_, shape_.active(Op::Keygen, order_.index))) finish();
}

void Encoder::encode_response() {
  const MonomialSampler& monomial = engines_[0].sampler;
  const int round = tree_.round_of_response(order_.index);
  if (stage_ == 0) {
    sources_[monomial.target(inner_)] = inner_;
  } else if (engines_[round % shape_.engines].sorter.is_pivot(round / shape_.engines, inner_)) {
    std::uint8_t* bytes =
        &host_.signature[shape_.response_offset + order_.index * shape_.response_bytes];
    const int middle = sources_[inner_];
    write_field(bytes, count_ * shape_.column_bits, secret_sources_[middle]);
    write_field(bytes, shape_.k * shape_.column_bits + count_ * shape_.entry_bits,
                monomial.factor(middle) * secret_factors_[middle] % shape_.q);
    ++count_;
  }
  if (wraps(inner_, shape_.n) && wraps(stage_, 2)) finish();
}

}  // namespace pqcsim::less::core

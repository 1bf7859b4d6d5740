#include "sim/transaction/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/math/bits.hpp"

namespace pqcsim {

void Occupancy::set(int length) {
  times_[length_] += now() - changed_;
  changed_ = now();
  length_ = length;
}

void Occupancy::restart() {
  std::fill(times_.begin(), times_.end(), 0);
  changed_ = now();
}

std::vector<double> Occupancy::shares() {
  set(length_);
  const double total = std::accumulate(times_.begin(), times_.end(), 0.0);
  std::vector<double> shares(times_.begin(), times_.end());
  for (double& share : shares) share /= total;
  return shares;
}

void Histogram::add(double value) {
  ++buckets_[std::lround(std::log(value) / kResolution)];
  ++count_;
  sum_ += value;
  most_ = std::max(most_, value);
}

double Histogram::quantile(double share) const {
  std::uint64_t below = 0;
  for (const auto& [bucket, count] : buckets_) {
    below += count;
    if (below >= share * count_) return std::min(most_, std::exp(bucket * kResolution));
  }
  return most_;
}

BatchedRate::BatchedRate(std::uint64_t events, std::uint64_t grain) {
  constexpr std::uint64_t kFewestBatches = 20;
  constexpr std::uint64_t kMostBatches = 100;
  constexpr std::uint64_t kLongEnough = 500;  // events in a batch
  const std::uint64_t wanted = std::clamp(events / kLongEnough, kFewestBatches, kMostBatches);
  batch_size_ = grain * std::max<std::uint64_t>(1, events / (wanted * grain));
  batches_ = std::max(kFewestBatches, ceil_div(events, batch_size_));
}

void BatchedRate::add(Time time) {
  if (++in_batch_ < batch_size_) return;
  seconds_.push_back(1e-12 * static_cast<double>(time - batch_start_));
  in_batch_ = 0;
  batch_start_ = time;
}

double BatchedRate::per_second() const {
  return events() / std::accumulate(seconds_.begin(), seconds_.end(), 0.0);
}

double BatchedRate::relative_standard_error() const {
  const double mean = batch_size_ / per_second();
  double squares = 0;
  for (const double seconds : seconds_) squares += (seconds - mean) * (seconds - mean);
  return std::sqrt(squares / (batches_ - 1) / batches_) / mean;
}

double BatchedRate::relative_margin() const {
  // Student's quantile by its series in 1/degrees: within 0.4 % from 20 batches on.
  constexpr double kNormal = 1.959964;
  const double quantile = kNormal + (std::pow(kNormal, 3) + kNormal) / (4.0 * (batches_ - 1));
  return quantile * relative_standard_error();
}

}  // namespace pqcsim

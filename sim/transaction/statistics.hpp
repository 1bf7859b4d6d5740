#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "sim/transaction/network.hpp"

// Measurements in memory that does not grow with the length of a run.
namespace pqcsim {

/// The time for which a unit has worked since `restart`.
class BusyTime {
 public:
  /// The unit works from now until `end`.
  void until(Time end) {
    total_ += end - now();
    end_ = end;
  }
  /// The unit has worked from `start` until now.
  void since(Time start) { total_ += now() - std::max(start, restarted_); }
  void restart() {
    total_ = ahead();
    restarted_ = now();
  }
  double share() const { return static_cast<double>(total_ - ahead()) / (now() - restarted_); }

 private:
  Time ahead() const { return end_ > now() ? end_ - now() : 0; }

  Time total_ = 0;
  Time end_ = 0;
  Time restarted_ = 0;
};

/// The time that a queue has spent at each length since `restart`.
class Occupancy {
 public:
  explicit Occupancy(int capacity) : times_(capacity + 1) {}

  void set(int length);
  void restart();
  /// By length; they add up to one.
  std::vector<double> shares();

 private:
  std::vector<Time> times_;
  int length_ = 0;
  Time changed_ = 0;
};

/// Quantiles of positive values, to within `kResolution` of each.
class Histogram {
 public:
  static constexpr double kResolution = 0.001;

  void add(double value);
  double mean() const { return sum_ / count_; }
  double most() const { return most_; }
  double quantile(double share) const;

 private:
  std::map<int, std::uint64_t> buckets_;  ///< by the logarithm of the value
  std::uint64_t count_ = 0;
  double sum_ = 0;
  double most_ = 0;
};

/// A rate and its error by the method of batch means: events close in time are correlated, but
/// the durations of long batches of them are nearly independent.
class BatchedRate {
 public:
  /// About `events` in all, in batches that are multiples of `grain`.
  BatchedRate(std::uint64_t events, std::uint64_t grain);

  std::uint64_t events() const { return batches_ * batch_size_; }
  void start(Time time) { batch_start_ = time; }
  void add(Time time);
  bool done() const { return seconds_.size() == batches_; }

  double per_second() const;
  double relative_standard_error() const;
  /// Half the width of the 95 % confidence interval, as a share of the rate.
  double relative_margin() const;

 private:
  std::uint64_t batch_size_;
  std::uint64_t batches_;
  std::uint64_t in_batch_ = 0;
  Time batch_start_ = 0;
  std::vector<double> seconds_;
};

}  // namespace pqcsim

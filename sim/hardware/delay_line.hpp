#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "sim/math/bits.hpp"

namespace pqcsim {

/// A chain of pipeline registers, kept as a ring so that a clock edge moves no data.
/// Stage 0 is the wire into the first register; stage i is that wire i cycles ago.
template <class T>
class DelayLine {
 public:
  explicit DelayLine(int depth, const T& initial = T())
      : slots_(std::size_t{1} << ceil_log2(depth + 1), initial), mask_(slots_.size() - 1) {}

  T& input() { return slots_[head_]; }
  T& operator[](std::size_t stage) { return slots_[(head_ + stage) & mask_]; }
  const T& operator[](std::size_t stage) const { return slots_[(head_ + stage) & mask_]; }

  /// The clock edge. `input()` is stale afterwards, so write it in every cycle that matters.
  void shift() { head_ = (head_ - 1) & mask_; }
  void fill(const T& value) { std::fill(slots_.begin(), slots_.end(), value); }

 private:
  std::vector<T> slots_;
  std::size_t mask_;
  std::size_t head_ = 0;
};

}  // namespace pqcsim

#pragma once

#include <cstdint>

#include "sim/hardware/delay_line.hpp"

namespace pqcsim::glp::core {

/// glp_divider: division by a constant, one bit of the quotient in each pipeline stage.
/// A `Tag` travels along with each value.
template <class Tag>
class Divider {
 public:
  Divider(std::int32_t divisor, int stages) : divisor_(divisor), stages_(stages), line_(stages) {}

  bool is_empty() const { return valid_ == 0; }
  bool valid() const { return (valid_ >> (stages_ - 1)) != 0; }
  std::int32_t quotient() const { return line_[stages_].first / divisor_; }
  std::int32_t remainder() const { return line_[stages_].first % divisor_; }
  const Tag& tag() const { return line_[stages_].second; }

  void commit(bool valid, std::int32_t value, const Tag& tag = {}) {
    valid_ = ((valid_ << 1) | (valid ? 1 : 0)) & low_mask(stages_);
    line_.input() = {value, tag};
    line_.shift();
  }
  void clear() { valid_ = 0; }

 private:
  std::int32_t divisor_;
  int stages_;
  DelayLine<std::pair<std::int32_t, Tag>> line_;
  std::uint64_t valid_ = 0;
};

}  // namespace pqcsim::glp::core

#pragma once

#include <cstdint>
#include <vector>

#include "models/ledacrypt/ddm/shape.hpp"
#include "sim/hardware/ram.hpp"

namespace pqcsim::ledacrypt::ddm {

/// RAMs of one part's length that are all read at one offset. Karatsuba's additions are XORs of
/// what they give.
template <class Word>
class Banks {
 public:
  Banks(int count, const Shape& shape) : rams_(count, Ram<Word>(shape.part_words)) {}

  Word sum(std::uint64_t mask) const {
    Word total{};
    for (; mask != 0; mask &= mask - 1) total = total ^ rams_[__builtin_ctzll(mask)].read_data();
    return total;
  }
  void read(int offset) {
    for (Ram<Word>& ram : rams_) ram.read(offset);
  }
  Ram<Word>& operator[](int bank) { return rams_[bank]; }
  const Ram<Word>& operator[](int bank) const { return rams_[bank]; }

 private:
  std::vector<Ram<Word>> rams_;
};

}  // namespace pqcsim::ledacrypt::ddm

#include "sim/design/words.hpp"

#include <algorithm>

#include "sim/design/error.hpp"

namespace pqcsim {

std::size_t Words::packet_size(std::size_t first) const {
  if (first >= size()) return 0;
  const auto start = last_.begin() + first;
  return std::find(start, last_.end() - 1, 1) - start + 1;
}

void Words::require_size(std::size_t words) const {
  if (size() != words)
    throw SimulationError(text("a stream carried ", size(), " words, not ", words));
}

void Words::append_bits(const Limb* source, std::size_t bits) {
  Limb* word = append(ceil_div<std::size_t>(bits, width_));
  if (width_ % kLimbBits == 0) return copy_bits(word, 0, source, 0, bits);
  for (std::size_t done = 0; done < bits; done += width_, word += limbs_) {
    copy_bits(word, 0, source, done, std::min<std::size_t>(width_, bits - done));
  }
}

std::vector<Limb> Words::join_bits(std::size_t first, std::size_t bits) const {
  std::vector<Limb> joined(limbs_for(bits));
  const std::size_t step = width_ % kLimbBits == 0 ? bits : width_;
  for (std::size_t done = 0; done < bits; done += step, ++first) {
    copy_bits(joined.data(), done, (*this)[first], 0, std::min(step, bits - done));
  }
  return joined;
}

}  // namespace pqcsim

#include "sim/math/random.hpp"

#include <set>

namespace pqcsim {

std::uint64_t Random::below(std::uint64_t bound) {
  const std::uint64_t biased = -bound % bound;
  std::uint64_t draw = bits();
  while (draw < biased) draw = bits();
  return draw % bound;
}

std::vector<std::int64_t> Random::list_below(std::size_t count, std::uint64_t bound) {
  std::vector<std::int64_t> values(count);
  for (auto& value : values) value = below(bound);
  return values;
}

std::vector<std::int64_t> Random::distinct_below(std::size_t count, std::uint64_t bound) {
  // Floyd's sampling takes `count` draws however dense the choice is.
  if (bound / 64 <= count) {  // a set of millions would take seconds
    std::vector<bool> is_chosen(bound);
    for (std::uint64_t top = bound - count; top < bound; ++top) {
      const std::uint64_t drawn = below(top + 1);
      is_chosen[is_chosen[drawn] ? top : drawn] = true;
    }
    std::vector<std::int64_t> values;
    for (std::uint64_t value = 0; value < bound; ++value) {
      if (is_chosen[value]) values.push_back(value);
    }
    return values;
  }
  std::set<std::int64_t> chosen;
  for (std::uint64_t top = bound - count; top < bound; ++top) {
    if (!chosen.insert(below(top + 1)).second) chosen.insert(top);
  }
  return {chosen.begin(), chosen.end()};
}

std::vector<std::uint8_t> Random::bytes(std::size_t count) {
  std::vector<std::uint8_t> values(count);
  for (auto& value : values) value = bits();
  return values;
}

}  // namespace pqcsim

#include "sim/cost/path.hpp"

#include <algorithm>
#include <cmath>

namespace pqcsim {

Path& Path::memory(const MemoryPlacement& placement, MemoryShape::Kind kind) {
  if (placement.style == MemoryPlacement::Style::BlockRam)
    return add("bram", 1).mux(placement.banks);
  // Outside block RAM, a registered read ends in a flip-flop and so costs this path nothing.
  if (kind != MemoryShape::Kind::AsyncRam) return *this;
  if (placement.style == MemoryPlacement::Style::Logic) return *this;
  return add("lut_ram", 1).mux(placement.banks);
}

Path& Path::from_delay(int depth) { return add("lut_ram", depth >= kShortestShiftLut ? 1 : 0); }

Path& Path::tree(double inputs) {
  return inputs <= 1 ? *this : luts(std::max(1.0, std::log(inputs) / std::log(6.0)));
}

Path& Path::mux(double inputs) {
  return inputs <= 1 ? *this : luts(std::max(1.0, std::log2(inputs) / 2));
}

Path& Path::lut_multiplier(int a_width, int rows) {
  return luts(rows).add("carry_chain", rows - 1).add("carry_bit", rows > 1 ? a_width : 0);
}

Path& Path::fanout(double loads) { return add("fanout", std::log2(std::max(1.0, loads))); }

}  // namespace pqcsim

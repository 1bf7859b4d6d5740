#pragma once

#include <vector>

#include "sim/design/interface.hpp"
#include "sim/design/words.hpp"

// How any design's streams travel over one AXI4-Stream in each direction; docs/board.md has the
// format.
namespace pqcsim::axi {

/// The fields of the beat that heads each packet of a request.
inline constexpr int kCountBits = 28;
inline constexpr int kStreamBits = 3;
inline constexpr int kLastBit = kCountBits + kStreamBits;

struct Shape {
  int width = 0;
  /// The words in each input stream's FIFO; 0 where the design has a single input.
  std::vector<int> depths;
};

/// Sizes the FIFOs so that all but the longest stream of each of these requests fit into them.
Shape fit_shape(int width, const Interface& core, const std::vector<Traffic>& requests);
/// The core's phases and clocks, with `s_axis` and `m_axis` as the streams.
Interface wrap_interface(const Shape& shape, Interface core);
/// Streams that fit their FIFOs go first, so that the core never waits for a word behind them.
Words pack_request(const Shape& shape, const Interface& core, const Traffic& inputs);
Words unpack_reply(const Interface& core, const Words& beats);

}  // namespace pqcsim::axi

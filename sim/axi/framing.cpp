#include "sim/axi/framing.hpp"

#include <algorithm>
#include <numeric>

#include "sim/design/error.hpp"

namespace pqcsim::axi {
namespace {

constexpr int kFewestWords = 32;  // what a LUT holds anyway

std::vector<std::size_t> shortest_first(const Traffic& inputs) {
  std::vector<std::size_t> order(inputs.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return inputs[a].size() < inputs[b].size();
  });
  return order;
}

void append_stream(Words& beats, std::size_t stream, const Words& words) {
  for (std::size_t first = 0; first < words.size();) {
    const std::size_t count = std::min<std::size_t>(words.packet_size(first), low_mask(kCountBits));
    const Limb last = words.is_last(first + count - 1) ? 1 : 0;
    beats.push(count | stream << kCountBits | last << kLastBit);
    for (const std::size_t end = first + count; first < end; ++first) {
      beats.append_bits(words[first], words.width());
    }
  }
}

}  // namespace

Shape fit_shape(int width, const Interface& core, const std::vector<Traffic>& requests) {
  if (width != 32 && width != 64 && width != 128) {
    throw InputError(text("axi: expected 32, 64 or 128 bits, got ", width));
  }
  if (core.outputs.size() != 1) {
    throw InputError(
        text("axi: the wrapper needs a design with one output stream, not ", core.outputs.size()));
  }
  Shape shape{width,
              std::vector<int>(core.inputs.size(), core.inputs.size() > 1 ? kFewestWords : 0)};
  for (const Traffic& inputs : requests) {
    const std::size_t longest = shortest_first(inputs).back();
    for (std::size_t stream = 0; stream < inputs.size(); ++stream) {
      if (stream == longest) continue;
      shape.depths[stream] = std::max(shape.depths[stream], 1 << ceil_log2(inputs[stream].size()));
    }
  }
  return shape;
}

Interface wrap_interface(const Shape& shape, Interface core) {
  core.inputs = {{"s_axis", shape.width, "The request: a header and its words for each packet"}};
  core.outputs = {{"m_axis", shape.width, "The words of `" + core.outputs[0].name + "`"}};
  return core;
}

Words pack_request(const Shape& shape, const Interface& core, const Traffic& inputs) {
  Words beats(shape.width);
  std::vector<std::string> overflowing;
  for (const bool fits : {true, false}) {
    for (const std::size_t stream : shortest_first(inputs)) {
      if (fits != (inputs[stream].size() <= static_cast<std::size_t>(shape.depths[stream])))
        continue;
      append_stream(beats, stream, inputs[stream]);
      if (!fits) overflowing.push_back(core.inputs[stream].name);
    }
  }
  if (overflowing.size() > 1) {
    throw InputError("axi: the streams " + join(overflowing) +
                     " are too long for the FIFOs, which were sized for the first input");
  }
  beats.end_packet();
  return beats;
}

Words unpack_reply(const Interface& core, const Words& beats) {
  Words words(core.outputs[0].width);
  const std::size_t step = ceil_div(words.width(), beats.width());
  for (std::size_t first = 0; first + step <= beats.size(); first += step) {
    const std::vector<Limb> word = beats.join_bits(first, words.width());
    std::copy(word.begin(), word.end(), words.append());
    if (beats.is_last(first + step - 1)) words.end_packet();
  }
  return words;
}

}  // namespace pqcsim::axi

#include "models/rainbow/core/protocol.hpp"

#include "sim/design/error.hpp"

namespace pqcsim::rainbow::core {
namespace {

constexpr std::size_t kSegmentBytes = 65520;

}  // namespace

std::size_t framed_words(std::size_t words) {
  return words + ceil_div(words * sizeof(Limb), kSegmentBytes);
}

void send_field(Words& stream, unsigned segment, const std::vector<Limb>& field, std::size_t bytes,
                bool ends_input) {
  const unsigned last_flags = code::kEndsField | (ends_input ? code::kEndsInput : 0);
  for (std::size_t sent = 0; sent < bytes; sent += kSegmentBytes) {
    const std::size_t length = std::min(kSegmentBytes, bytes - sent);
    stream.push(control_word(segment | (sent + length == bytes ? last_flags : 0), length));
    stream.append_bits(&field[sent / sizeof(Limb)], 8 * length);
  }
}

void send_elements(const Shape& shape, Words& stream, unsigned segment, const Elements& elements,
                   bool ends_input) {
  const int count = elements.size();
  std::vector<Limb> field(shape.words_of(count));
  pack_fields(field.data(), elements.data(), count, shape.bits);
  send_field(stream, segment, field, shape.bytes_of(count), ends_input);
}

Limb StreamReader::word() {
  if (next_ == stream_.size()) {
    throw SimulationError(text("a stream ended early, after ", next_, " words"));
  }
  return *stream_[next_++];
}

void StreamReader::instruction(unsigned expected) {
  const unsigned found = code_of(word());
  if (found == expected) return;
  throw SimulationError(text(std::hex, "expected instruction 0x", expected, ", got 0x", found));
}

std::vector<Limb> StreamReader::field(std::size_t words) {
  std::vector<Limb> field;
  field.reserve(words);
  for (Limb header = 0; (code_of(header) & code::kEndsField) == 0;) {
    header = word();
    for (auto left = limbs_for(8 * count_of(header)); left > 0; --left) field.push_back(word());
  }
  if (field.size() == words) return field;
  throw SimulationError(text("a field had ", field.size(), " words, not ", words));
}

Elements StreamReader::elements(const Shape& shape, int count) {
  Elements elements(count);
  unpack_fields(elements.data(), field(shape.words_of(count)).data(), count, shape.bits);
  return elements;
}

}  // namespace pqcsim::rainbow::core

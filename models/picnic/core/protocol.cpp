#include "models/picnic/core/protocol.hpp"

#include "sim/design/error.hpp"

namespace pqcsim::picnic::core {

void write_segments(Words& words, Code type, bool is_final, const Bytes& data) {
  for (std::size_t offset = 0;; offset += kSegmentBytes) {
    const Header header = Header::of(type, is_final, offset, data.size());
    words.push(header.word());
    Limb* const body = words.append(ceil_div(header.length, words.width() / 8));
    std::copy_n(data.begin() + offset, header.length, reinterpret_cast<std::uint8_t*>(body));
    if (!header.continues) return;
  }
}

const Limb* WordReader::word() const {
  if (position_ >= words_.size()) throw SimulationError("a stream ends inside a command or reply");
  return words_[position_];
}

std::uint8_t WordReader::read_code() {
  const std::uint8_t code = peek_code();
  ++position_;
  return code;
}

Bytes WordReader::read_segments() {
  const int word_bytes = words_.width() / 8;
  Bytes data;
  for (;;) {
    const Header header = Header::parse(*word());
    ++position_;
    for (int left = header.length; left > 0; left -= word_bytes, ++position_) {
      data.insert(data.end(), bytes_of(word()), bytes_of(word()) + std::min(left, word_bytes));
    }
    if (!header.continues) return data;
  }
}

}  // namespace pqcsim::picnic::core

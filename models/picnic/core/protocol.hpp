#pragma once

#include <cstring>

#include "models/picnic/core/shape.hpp"
#include "sim/design/words.hpp"

// The words that the host and the core exchange. A word's first byte is its lowest.
namespace pqcsim::picnic::core {

enum InputPort { kPublicPort, kSecretPort };

/// The first byte of an instruction, a header or a status.
enum Code : std::uint8_t {
  kSignInstruction = 0x20,
  kVerifyInstruction = 0x30,
  kLoadSecretInstruction = 0x60,
  kKeygenInstruction = 0x70,
  kMessageHeader = 0x20,
  kSignatureHeader = 0x40,
  kPublicKeyHeader = 0xa0,
  kSecretKeyHeader = 0xc0,
  kSuccess = 0xe0,
  kFailure = 0xf0,
};

inline constexpr int kSegmentBytes = 65520;

/// What leads a segment: its type, two flags, and its length in two bytes, the high one first.
struct Header {
  static constexpr int kEndsInput = 0x03;

  /// The segment of `total` bytes that starts at `offset`. `is_final` data has none after it.
  static Header of(Code type, bool is_final, std::size_t offset, std::size_t total) {
    const bool continues = total - offset > kSegmentBytes;
    return {static_cast<std::uint8_t>(type | (is_final && !continues ? kEndsInput : 0)), continues,
            continues ? kSegmentBytes : static_cast<int>(total - offset)};
  }
  static Header parse(Limb word) {
    const std::uint8_t code = word;
    const bool continues = code == kSignatureHeader || ((word >> 8) & 1) != 0;
    return {code, continues, static_cast<int>(((word >> 8) & 0xff00) | ((word >> 24) & 0xff))};
  }
  /// A message's code cannot say that it goes on, so the second byte does.
  Limb word() const {
    const Limb goes_on = continues && code == kMessageHeader ? 1 : 0;
    return code | goes_on << 8 | Limb(length >> 8) << 16 | Limb(length & 0xff) << 24;
  }

  std::uint8_t code;
  bool continues;
  int length;
};

inline const std::uint8_t* bytes_of(const Limb* word) {
  return reinterpret_cast<const std::uint8_t*>(word);
}

/// Appends `data` in as many segments as it needs, one at least.
void write_segments(Words& words, Code type, bool is_final, const Bytes& data);

/// Reads a stream from its start. Throws a SimulationError if it ends too soon.
class WordReader {
 public:
  explicit WordReader(const Words& words) : words_(words) {}

  std::uint8_t peek_code() const { return *word(); }
  std::uint8_t read_code();
  Bytes read_segments();

 private:
  const Limb* word() const;

  const Words& words_;
  std::size_t position_ = 0;
};

}  // namespace pqcsim::picnic::core

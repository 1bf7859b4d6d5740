#pragma once

#include <cstddef>
#include <vector>

#include "models/rainbow/core/shape.hpp"
#include "sim/design/words.hpp"

// The host's protocol. An instruction, a segment header or a status is one 64-bit word with a code
// in its top byte and a count in bits 47:32: a segment's bytes, or a signature's attempts.
namespace pqcsim::rainbow::core {

enum InputStream { kPdi, kSdi, kRdi };

namespace code {
inline constexpr unsigned kSign = 0x20;
inline constexpr unsigned kVerify = 0x30;
inline constexpr unsigned kLoadPrivateKey = 0x60;
inline constexpr unsigned kLoadPublicKey = 0xa0;
inline constexpr unsigned kDigestSegment = 0x20;
inline constexpr unsigned kSignatureSegment = 0x40;
inline constexpr unsigned kPublicKeySegment = 0xa0;
inline constexpr unsigned kPrivateKeySegment = 0xc0;
/// Flags in a segment's code. The core reads only the first.
inline constexpr unsigned kEndsField = 0x02;
inline constexpr unsigned kEndsInput = 0x01;
inline constexpr unsigned kSuccess = 0xe0;
inline constexpr unsigned kFailure = 0xf0;
}  // namespace code

constexpr Limb control_word(unsigned code, unsigned count = 0) {
  return Limb{code} << 56 | Limb{count} << 32;
}
constexpr unsigned code_of(Limb word) { return word >> 56; }
constexpr unsigned count_of(Limb word) { return (word >> 32) & 0xffff; }

/// The words that carry a field of `words` words, headers included.
std::size_t framed_words(std::size_t words);
/// Appends `bytes` bytes in as many segments as they need.
void send_field(Words& stream, unsigned segment, const std::vector<Limb>& field, std::size_t bytes,
                bool ends_input = true);
void send_elements(const Shape& shape, Words& stream, unsigned segment, const Elements& elements,
                   bool ends_input = true);

/// Reads a stream from its start. Throws a SimulationError if it is not as expected.
class StreamReader {
 public:
  explicit StreamReader(const Words& stream) : stream_(stream) {}

  Limb word();
  void instruction(unsigned expected);
  std::vector<Limb> field(std::size_t words);
  Elements elements(const Shape& shape, int count);

 private:
  const Words& stream_;
  std::size_t next_ = 0;
};

}  // namespace pqcsim::rainbow::core

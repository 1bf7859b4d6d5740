#pragma once

#include <vector>

#include "models/ledacrypt/common/polynomial.hpp"
#include "sim/design/operands.hpp"
#include "sim/design/params.hpp"
#include "sim/design/words.hpp"

// What the two multipliers have in common: words, commands and streams.
namespace pqcsim::ledacrypt {

inline constexpr const char* kPaper =
    "Barenghi, Fornaciari, Galimberti, Pelosi, Zoni: Evaluating the Trade-offs in the Hardware "
    "Design of the LEDAcrypt Encryption Functions";
inline constexpr const char* kPolynomialForm =
    "ceil(p/8) bytes in hex; x^i is bit i mod 8 of byte i div 8";

/// The lowest two bits of a command.
enum class Opcode : unsigned { Clear, Load, Multiply, Output };
inline constexpr int kOpcodeBits = 2;

/// A multiplier's inputs. Only the sparse one has the last.
enum MultiplierStream { kCommandStream, kDenseStream, kPositionStream };

Param length_param();
Param word_width_param();
Param handshake_param();

/// How a polynomial lies in words.
struct Layout {
  explicit Layout(const Params& params)
      : p(params.integer("p")),
        bw(params.integer("bw")),
        handshake_cycles(params.integer("handshake_cycles")) {}

  /// A position e travels as {e div bw, e mod bw}: plain binary if bw is a power of two.
  Limb pack_position(std::int64_t position) const {
    return (position / bw) << offset_bits | position % bw;
  }
  /// `count` positions from word `first` on.
  Integers unpack_positions(const Words& sent, std::size_t first, std::size_t count) const;

  int p, bw, handshake_cycles;

  int words = ceil_div(p, bw);
  int tail_bits = p - (words - 1) * bw;  ///< live bits of the last word
  int address_bits = index_bits(words);
  int offset_bits = index_bits(bw);
  int position_bits = address_bits + offset_bits;
};

/// Appends the commands of one whole product. The load carries `count` above its opcode.
void append_product_commands(Words& commands, Limb count);
/// Puts a product on the output stream, and reads it from there as an operation's output.
void send_product(const Layout& layout, const Polynomial& product, Words& words);
Json decode_product(const Layout& layout, const Words& words);

}  // namespace pqcsim::ledacrypt

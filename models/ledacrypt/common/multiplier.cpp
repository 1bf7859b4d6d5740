#include "models/ledacrypt/common/multiplier.hpp"

#include <nlohmann/json.hpp>

#include "sim/hardware/word.hpp"

namespace pqcsim::ledacrypt {

Param length_param() {
  return Param::integer("p", 1, kLongestBlock, 14939, "Length of the polynomials").in_units("bits");
}

Param word_width_param() {
  return Param::integer("bw", 8, WidestWord::kBits, 64, "Width of the memories and the datapath")
      .in_units("bits")
      .fitted("the sparse multiplier's three published cycle counts");
}

Param handshake_param() {
  return Param::integer("handshake_cycles", 2, 8, 2,
                        "One cycle to decode a request, and the registers before its acknowledge")
      .in_units("cycles")
      .fitted("the sparse multiplier's three published cycle counts");
}

Integers Layout::unpack_positions(const Words& sent, std::size_t first, std::size_t count) const {
  Integers positions(count);
  for (std::size_t index = 0; index < count; ++index) {
    const Limb word = *sent[first + index];
    positions[index] = ((word >> offset_bits) * bw + (word & low_mask(offset_bits))) % p;
  }
  return positions;
}

void append_product_commands(Words& commands, Limb count) {
  for (const Opcode opcode : {Opcode::Clear, Opcode::Load, Opcode::Multiply, Opcode::Output}) {
    commands.push((opcode == Opcode::Load ? count : 0) << kOpcodeBits | static_cast<Limb>(opcode));
  }
}

void send_product(const Layout& layout, const Polynomial& product, Words& words) {
  words.append_bits(product.data(), layout.p);
  words.end_packet();
}

Json decode_product(const Layout& layout, const Words& words) {
  words.require_size(layout.words);
  return {{"product", show_polynomial(words.join_bits(0, layout.p), layout.p)}};
}

}  // namespace pqcsim::ledacrypt

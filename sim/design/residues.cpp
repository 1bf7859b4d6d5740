#include "sim/design/residues.hpp"

namespace pqcsim {

Integers read_residues(const Json& input, const std::string& name, std::int64_t length,
                       std::int64_t modulus) {
  Integers residues =
      read_integers(operand(input, name), "input." + name, length, 1 - modulus, modulus - 1);
  for (std::int64_t& residue : residues) residue += residue < 0 ? modulus : 0;
  return residues;
}

Integers decode_residues(const Words& words, std::int64_t length) {
  words.require_size(length);
  return {words[0], words[0] + length};
}

}  // namespace pqcsim

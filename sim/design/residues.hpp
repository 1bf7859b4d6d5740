#pragma once

#include "sim/design/operands.hpp"
#include "sim/design/words.hpp"

// Lists of residues, as an input gives them and as a stream returns them.
namespace pqcsim {

/// The field `name` of an input, each entry from 0 to `modulus` - 1. Negative ones are lifted.
Integers read_residues(const Json& input, const std::string& name, std::int64_t length,
                       std::int64_t modulus);
/// A stream that must have carried just `length` residues, one to a word.
Integers decode_residues(const Words& words, std::int64_t length);

}  // namespace pqcsim

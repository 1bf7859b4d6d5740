#pragma once

#include <optional>

#include "models/glp/scheme.hpp"

// Signatures and keys as bytes.
namespace pqcsim::glp {

struct Signature {
  Bytes hash;
  Columns columns;
};

Bytes pack_signature(const Scheme& scheme, const Signature& signature);
/// Nothing if the length, the number of escapes or the padding is wrong. Fields are not checked.
std::optional<Signature> unpack_signature(const Scheme& scheme, const Bytes& bytes);

Bytes pack_public_key(const Scheme& scheme, const Poly& t);
/// Each of s1 and s2 as one number in base 3, with digits s + 1 from x^0 up.
Bytes pack_secret_key(const Scheme& scheme, const Poly& s1, const Poly& s2);

}  // namespace pqcsim::glp

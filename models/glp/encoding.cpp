#include "models/glp/encoding.hpp"

#include "sim/design/error.hpp"
#include "sim/math/bits.hpp"

namespace pqcsim::glp {
namespace {

constexpr int kTagBits = 2;

/// Fields one after another, lowest bit first.
struct BitCursor {
  void put(int width, Limb field) {
    put_bits(limbs.data(), offset, width, field);
    offset += width;
  }
  Limb take(int width) {
    offset += width;
    return get_bits(limbs.data(), offset - width, width);
  }

  std::vector<Limb> limbs;
  std::size_t offset = 0;
};

}  // namespace

Bytes pack_signature(const Scheme& scheme, const Signature& signature) {
  if (count_escapes(signature.columns) > scheme.most_escapes) {
    throw SimulationError("the signature has more escapes than there is room for");
  }
  BitCursor bits{std::vector<Limb>(limbs_for(8 * scheme.signature_bytes()))};
  for (const std::uint8_t byte : signature.hash) bits.put(8, byte);
  for (const Column& column : signature.columns) bits.put(scheme.field_bits, column.first);
  for (const Column& column : signature.columns) bits.put(kTagBits, column.tag);
  for (const Column& column : signature.columns) {
    if (column.tag == Column::kEscape) bits.put(scheme.field_bits, column.second);
  }
  return limbs_to_bytes(bits.limbs.data(), scheme.signature_bytes());
}

std::optional<Signature> unpack_signature(const Scheme& scheme, const Bytes& bytes) {
  if (bytes.size() != static_cast<std::size_t>(scheme.signature_bytes())) return {};
  BitCursor bits{bytes_to_limbs(bytes)};
  Signature signature{Bytes(scheme.hash_bytes), Columns(scheme.n)};
  for (std::uint8_t& byte : signature.hash) byte = bits.take(8);
  for (Column& column : signature.columns) column.first = bits.take(scheme.field_bits);
  for (Column& column : signature.columns) column.tag = bits.take(kTagBits);
  if (count_escapes(signature.columns) > scheme.most_escapes) return {};
  for (Column& column : signature.columns) {
    if (column.tag == Column::kEscape) column.second = bits.take(scheme.field_bits);
  }
  while (bits.offset < 8 * bytes.size()) {
    if (bits.take(1) != 0) return {};
  }
  return signature;
}

Bytes pack_public_key(const Scheme& scheme, const Poly& t) {
  std::vector<Limb> limbs(limbs_for(scheme.public_key_bits()));
  pack_fields(limbs.data(), t.data(), t.size(), scheme.residue_bits);
  return limbs_to_bytes(limbs.data(), scheme.public_key_bits() / 8);
}

Bytes pack_secret_key(const Scheme& scheme, const Poly& s1, const Poly& s2) {
  const int half_bits = scheme.secret_key_bits() / 2;
  std::vector<Limb> limbs(limbs_for(2 * half_bits));
  for (const Poly* s : {&s1, &s2}) {
    Bytes number(ceil_div(half_bits, 8));
    for (auto digit = s->rbegin(); digit != s->rend(); ++digit) {
      int carry = *digit + 1;
      for (std::uint8_t& byte : number) {
        carry += 3 * byte;
        byte = carry;
        carry >>= 8;
      }
    }
    copy_bits(limbs.data(), s == &s1 ? 0 : half_bits, bytes_to_limbs(number).data(), 0, half_bits);
  }
  return limbs_to_bytes(limbs.data(), ceil_div(2 * half_bits, 8));
}

}  // namespace pqcsim::glp

#pragma once

#include <memory>
#include <vector>

#include "models/picnic/bit_matrix.hpp"

// LowMC as its designers define it, and its constants.
namespace pqcsim::picnic {

struct Cipher {
  int n;  ///< bits in a block
  int k;  ///< bits in a key
  int m;  ///< S-boxes in a round
  int r;  ///< rounds

  /// The head of a block passes through the S-boxes; the tail does not.
  int head() const { return 3 * m; }
  int tail() const { return n - head(); }
  /// A key matrix has the round's constant as one more column; this bit above the key selects it.
  template <class Vector = Bits>
  Vector extend_key(Vector key, bool adds_constants = true) const {
    put_bits(key.data(), k, 1, adds_constants ? 1 : 0);
    return key;
  }
};

struct Constants {
  std::vector<LinearMap> linear;     ///< L_1 to L_r
  std::vector<LinearMap> round_key;  ///< [K_i | C_i] for i from 0 to r, with C_0 = 0
  std::int64_t stream_bits_used = 0;
  int matrices_dropped = 0;
};

/// Drawn from the designers' LFSR on first use, then cached.
std::shared_ptr<const Constants> constants_of(const Cipher& cipher);

Bits encrypt(const Cipher& cipher, const Bits& key, const Bits& plaintext);
WideBits encrypt_wide(const Cipher& cipher, const WideBits& key, const WideBits& plaintext);

}  // namespace pqcsim::picnic

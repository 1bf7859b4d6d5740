#pragma once

#include "models/picnic/instance.hpp"

// Picnic-FS in software: ZKB++ on the unreduced LowMC, in the format of specification 2.1 to 3.0.
namespace pqcsim::picnic {

struct PublicKey {
  Bytes ciphertext;
  Bytes plaintext;
};

struct Signed {
  Bytes signature;
  int pairs_scanned;  ///< of digest bits, to find the challenge
};

struct Verdict {
  bool well_formed = false;
  bool valid = false;
  int pairs_scanned = 0;
};

PublicKey public_key(const Instance& instance, const Bytes& key, const Bytes& plaintext);
Signed sign(const Instance& instance, const Bytes& key, const PublicKey& owner,
            const Bytes& message);
Verdict verify(const Instance& instance, const PublicKey& owner, const Bytes& message,
               const Bytes& signature);

inline void append(Bytes& bytes, const Bytes& more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

}  // namespace pqcsim::picnic

#pragma once

#include <array>
#include <cstdint>

#include "models/glp/scheme.hpp"

namespace pqcsim::glp {

struct SecretKey {
  Poly a;
  Poly s1;
  Poly s2;
};

SecretKey expand_key(const Scheme& scheme, const Bytes& key_seed);

struct Masks {
  Poly y1;
  Poly y2;
  int draws = 0;  ///< the skipped ones included
};

/// The masks of one attempt after another.
class MaskSource {
 public:
  MaskSource(const Scheme& scheme, Bytes seed, std::uint64_t first_counter)
      : scheme_(scheme), seed_(std::move(seed)), counter_(first_counter) {}

  Masks next();

 private:
  void draw_four();

  Scheme scheme_;
  Bytes seed_;
  std::uint64_t counter_;
  std::array<Masks, 4> drawn_;
  std::size_t used_ = 4;
};

}  // namespace pqcsim::glp

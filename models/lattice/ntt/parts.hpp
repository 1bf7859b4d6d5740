#pragma once

#include <string>

#include "models/lattice/ntt/shape.hpp"
#include "sim/design/design.hpp"

// The transformer as a part, for its own design and for those built on it.
namespace pqcsim::lattice::ntt {

/// The cycles from the one after the start to the last write.
struct Cycles {
  Cycles(const Shape& shape, Transform operation, bool keeps_b = false);

  int total() const { return forward + product + inverse + stall + drain; }

  int forward = 0, product = 0, inverse = 0, stall = 0, drain = 0;
};

/// Throws an InputError that names `field` and the counts that the banks can serve.
void check_butterflies(const std::string& field, std::int64_t butterflies, std::int64_t n);
/// From pqc_pkg to lattice_ntt_transformer, with the table for `TwiddleFile`.
RtlSources transformer_rtl(const Shape& shape);
/// Bills `count` transformers, as the units sequencer, banks, butterflies and twiddles.
void add_transformers(Bill& bill, const Shape& shape, int count = 1, int domain = 0);

}  // namespace pqcsim::lattice::ntt

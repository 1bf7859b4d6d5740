#pragma once

#include "models/picnic/instance.hpp"
#include "models/picnic/lowmc/shape.hpp"

namespace pqcsim::picnic::core {

inline constexpr int kWordBytes = 16;  ///< of the public ports, and of a transcript in memory
inline constexpr int kSecretWordBytes = 8;

enum class Build { Both, Sign, Verify };
/// What runs side by side in the repetitions.
enum class Overlap {
  None,
  Tapes,  ///< the next repetition's tapes, beside the commitments
  Full,   ///< tapes, MPC and commitments of three repetitions
};

inline const Instance& named_instance(const Params& params) {
  return params["instance"] == 0 ? kL1 : kL5;
}

/// The named instance, with the cipher and the repetitions that the parameters give it.
inline Instance instance_of(const Params& params) {
  const Instance& named = named_instance(params);
  const int n = params.integer("n");
  return {{n, n, params.integer("m"), params.integer("r")},
          named.xof,
          params.integer("repetitions"),
          named.id,
          named.cipher.n - n};
}

struct Shape {
  explicit Shape(const Params& params)
      : instance(instance_of(params)),
        lowmc(instance.cipher, params),
        build(params.choice<Build>("build")),
        overlap(params.choice<Overlap>("overlap")),
        rounds_per_cycle(params.integer("rounds_per_cycle")),
        message_bytes(params.integer("message_bytes")) {}

  bool signs() const { return build != Build::Verify; }
  bool verifies() const { return build != Build::Sign; }
  int rate() const { return instance.xof.rate_bytes; }
  int transcript_words() const { return ceil_div(instance.transcript_bytes(), kWordBytes); }
  /// What each hash absorbs.
  int seed_input_bytes() const { return 3 * instance.block_bytes() + message_bytes + 2; }
  int tape_input_bytes() const { return instance.digest_bytes() + kSaltBytes + 6; }
  int commitment_input_bytes() const {
    return 1 + instance.digest_bytes() + 2 * instance.block_bytes() + instance.transcript_bytes();
  }

  Instance instance;
  lowmc::Shape lowmc;
  Build build;
  Overlap overlap;
  int rounds_per_cycle;
  int message_bytes;
};

}  // namespace pqcsim::picnic::core

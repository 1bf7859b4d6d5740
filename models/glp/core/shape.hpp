#pragma once

#include <array>

#include "models/glp/polymul/shape.hpp"
#include "models/glp/scheme.hpp"
#include "models/glp/sparse/shape.hpp"
#include "models/keccak/shake/shape.hpp"
#include "models/lattice/ntt/shape.hpp"
#include "sim/math/ntt.hpp"

namespace pqcsim::glp::core {

/// The interface's clocks.
inline constexpr int kBackDomain = 0;
inline constexpr int kFrontDomain = 1;
/// The front end's reset passes through a synchroniser of its own.
inline constexpr int kFrontResetEdges = 2;

/// The back end's stages, which are also the values of `phase_o`.
enum Phase { kLoad, kWait, kMessage, kRead, kRounding, kHash, kFill, kSparse, kReport, kUnload };
inline constexpr std::array<const char*, 10> kPhaseNames = {
    "load", "wait", "message", "read", "rounding", "hash", "fill", "sparse", "report", "unload"};

/// The hasher takes a byte a cycle, as the high parts come.
inline constexpr keccak::shake::Shape kHasherShape{keccak::kShake256, 1, 8};

struct Shape {
  enum class HashUnit { Shake, Opaque };
  enum class MultiplierUnit { Schoolbook, Ntt };

  static constexpr int kMostEngines = 256;
  /// From a column's last terms to its verdict: the sparse multiplier and the compressor.
  static constexpr int kFillCycles = sparse::Shape::kLatency + 1;
  /// From reading a coefficient of an NTT's product to writing its sum with y2.
  static constexpr int kAddLatency = 2;

  explicit Shape(const Params& params)
      : scheme(params.integer("n"), params.integer("p"), params.integer("k")),
        sparse{scheme.n, scheme.k, Scheme::kWeight, params.integer("sparse_lanes"), 2},
        multiplier(params, sparse.y_bits()),
        engines(params.integer("engines")),
        multipliers(params.integer("multipliers")),
        buffer_depth(params.integer("buffer_depth")),
        message_capacity(params.integer("message_capacity")),
        signer(params.flag("signer")),
        hash_unit(params.choice<HashUnit>("hash_unit")),
        hash_cycles(params.integer("hash_cycles")),
        multiplier_unit(params.choice<MultiplierUnit>("multiplier_unit")),
        y_bits(sparse.y_bits()),
        entry_bits(scheme.residue_bits + 2 * y_bits),
        column_bits(entry_bits + 2),
        index_bits(pqcsim::index_bits(scheme.n)),
        payload_bits(std::max(column_bits, 2 + index_bits + 8 * scheme.hash_bytes)),
        engine_bits(pqcsim::index_bits(engines)),
        high_stages(count_bits(2 * scheme.most_high)),
        draw_stages(count_bits(scheme.draw_multiples)) {}

  bool has_ntt() const { return multiplier_unit == MultiplierUnit::Ntt; }
  lattice::ntt::Shape ntt() const {
    const std::uint32_t p = scheme.p;
    return {scheme.n, p, smallest_root_of_unity(2 * scheme.n, p), multiplier.lanes,
            multiplier.depth};
  }

  Scheme scheme;
  sparse::Shape sparse;
  polymul::Shape multiplier;
  int engines;
  int multipliers;
  int buffer_depth;
  int message_capacity;
  bool signer;
  HashUnit hash_unit;
  int hash_cycles;
  MultiplierUnit multiplier_unit;

  int y_bits;
  int entry_bits;
  int column_bits;
  int index_bits;
  int payload_bits;  ///< of a reply word, below the engine's number
  int engine_bits;
  int high_stages;  ///< of the rounder's divider, one for each bit of the quotient
  int draw_stages;  ///< of the sampler's
};

}  // namespace pqcsim::glp::core

#pragma once

#include "sim/design/params.hpp"
#include "sim/math/bits.hpp"

namespace pqcsim::ledacrypt::sdm {

/// The values of `phase_o`.
enum Phase : unsigned {
  kCommand,
  kClear,
  kLoad,
  kPositions,
  kRequest,
  kFetch,
  kMonomials,
  kDrain,
  kAcknowledge,
  kOutput
};

/// The lowest two bits of a command. A load carries the number of positions above them.
enum class Opcode : unsigned { Clear, Load, Multiply, Output };
inline constexpr int kOpcodeBits = 2;

/// The parameters and the sizes that follow from them.
struct Shape {
  explicit Shape(const Params& params)
      : p(params.integer("p")),
        weight(params.integer("weight")),
        bw(params.integer("bw")),
        cores(params.integer("cores")),
        depth(params.integer("pipeline_depth")),
        handshake_cycles(params.integer("handshake_cycles")) {}

  int p, weight, bw, cores, depth, handshake_cycles;

  int words = ceil_div(p, bw);
  int tail_bits = p - (words - 1) * bw;  ///< live bits of the last word
  int rounds = ceil_div(weight, cores);
  int address_bits = index_bits(words);
  int offset_bits = index_bits(bw);
  /// A position e is sent as {e div bw, e mod bw}: plain binary if bw is a power of two.
  int position_bits = address_bits + offset_bits;
  int weight_bits = count_bits(weight);
  /// Registers in the shifter. The other four stages are fetch, set-up, read and align.
  int shifter_stages = depth - 4;
};

/// What the controller tells all cores in one cycle.
struct Control {
  bool loads = false;    ///< write the input word to the operand memories at `load_address`
  bool sets_up = false;  ///< the fetched positions are at the position memory's output
  bool reads = false;    ///< read the next operand word
  bool aligns = false;   ///< operand words are moving through the alignment
  bool accumulator_read = false;
  bool accumulates = false;
  bool clears = false;
  int load_address = 0;
  int read_address = 0;   ///< of the accumulators
  int write_address = 0;  ///< likewise
};

}  // namespace pqcsim::ledacrypt::sdm

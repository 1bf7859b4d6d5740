#pragma once

#include <array>

#include "models/glp/core/protocol.hpp"
#include "sim/hardware/async_fifo.hpp"

// What passes between the units of an engine.
namespace pqcsim::glp::core {

/// One coefficient of an entry.
struct EntryWord {
  std::int32_t r = 0;
  std::int32_t y1 = 0;
  std::int32_t y2 = 0;
};

/// The mailbox, whose tag is a Job, and the buffer, whose tag is the epoch.
using Fifo = AsyncFifo<EntryWord>;

/// The seed and then the first counter.
using Seed = std::array<Limb, kSeedAndCounterBytes / sizeof(Limb)>;

/// The back end's register for a hash, which bytes enter from the top.
class Digest {
 public:
  explicit Digest(const Scheme& scheme)
      : bytes_(scheme.hash_bytes), group_bits_(scheme.group_bits) {}

  const Limb* limbs() const { return limbs_.data(); }
  std::uint8_t lowest_byte() const { return limbs_[0]; }
  /// glp_terms: term `index` of the challenge.
  Term term(int index) const {
    const int block = 1 << (group_bits_ - 1);
    const int group = get_bits(limbs(), index * group_bits_, group_bits_);
    return {index * block + (group & (block - 1)), group >= block};
  }

  void shift_in(std::uint8_t byte) {
    put_bits(limbs_.data(), 8 * bytes_, 8, byte);
    for (std::size_t i = 0; i + 1 < limbs_.size(); ++i)
      limbs_[i] = limbs_[i] >> 8 | limbs_[i + 1] << 56;
  }
  void clear() { limbs_ = {}; }

 private:
  int bytes_;
  int group_bits_;
  std::array<Limb, 6>
      limbs_{};  ///< the longest hash and the byte that enters, with a limb to spare
};

}  // namespace pqcsim::glp::core

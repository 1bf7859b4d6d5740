#pragma once

#include <cstring>

#include "models/keccak/shake/permutation.hpp"
#include "models/picnic/core/shape.hpp"

namespace pqcsim::picnic::core {

/// A Keccak core whose blocks are wired from registers: no buffer, and padding by constants.
class Xof {
 public:
  explicit Xof(const Shape& shape)
      : variant_(shape.instance.xof), core_("keccak", shape.rate(), shape.rounds_per_cycle) {}

  bool ready() const { return core_.ready(); }
  const std::uint8_t* output() const {
    return reinterpret_cast<const std::uint8_t*>(core_.state().data());
  }
  /// The padding may take a block of its own.
  int blocks_of(const Bytes& input) const { return input.size() / variant_.rate_bytes + 1; }

  // Exactly one of these is the clock edge.
  void run() { core_.commit({}); }
  void clear() { core_.commit({true, false, nullptr}); }
  void squeeze() { core_.commit({false, true, nullptr}); }
  /// Starts on one block of `input`, padded if it is short.
  void absorb(const Bytes& input, int block) {
    const std::size_t rate = variant_.rate_bytes;
    const std::size_t count = std::min(rate, input.size() - block * rate);
    keccak::State lanes{};
    auto* const bytes = reinterpret_cast<std::uint8_t*>(lanes.data());
    std::copy_n(input.begin() + block * rate, count, bytes);
    if (count < rate) {
      bytes[count] = variant_.suffix;
      bytes[rate - 1] |= 0x80;
    }
    core_.commit({false, true, lanes.data()});
  }

 private:
  const keccak::Variant variant_;
  keccak::shake::Permutation core_;
};

inline void append_le16(Bytes& bytes, int value) {
  bytes.push_back(value);
  bytes.push_back(value >> 8);
}

}  // namespace pqcsim::picnic::core

#pragma once

#include <cstdint>
#include <vector>

#include "sim/math/bits.hpp"

namespace pqcsim {

/// The words that cross one stream. Each is `limbs()` limbs long, lowest first, zero above `width`.
class Words {
 public:
  explicit Words(int width) : width_(width), limbs_(limbs_for(width)) {}

  int width() const { return width_; }
  int limbs() const { return limbs_; }
  std::size_t size() const { return last_.size(); }
  const Limb* operator[](std::size_t index) const { return &data_[index * limbs_]; }
  Limb* operator[](std::size_t index) { return &data_[index * limbs_]; }
  bool is_last(std::size_t index) const { return last_[index] != 0; }
  /// The words from `first` to the end of its packet; 0 at the end of the stream.
  std::size_t packet_size(std::size_t first) const;
  /// Throws a SimulationError unless the stream has carried just so many words.
  void require_size(std::size_t words) const;

  void clear() {
    data_.clear();
    last_.clear();
  }
  /// Adds `count` zero words and returns the first, which stays valid until the next addition.
  Limb* append(std::size_t count = 1) {
    data_.resize(data_.size() + count * limbs_);
    last_.resize(last_.size() + count);
    return data_.data() + data_.size() - count * limbs_;
  }
  void push(Limb value) { *append() = value; }
  /// Marks the newest word as the last of its packet.
  void end_packet() {
    if (!last_.empty()) last_.back() = 1;
  }

  /// Cuts `bits` bits of `source` into words, the last one filled up with zeros.
  void append_bits(const Limb* source, std::size_t bits);
  /// The lowest `bits` bits of the words from `first` on, as one string.
  std::vector<Limb> join_bits(std::size_t first, std::size_t bits) const;

  bool operator==(const Words& other) const { return data_ == other.data_ && last_ == other.last_; }

 private:
  int width_;
  int limbs_;
  std::vector<Limb> data_;
  std::vector<std::uint8_t> last_;
};

/// One Words for each input stream, or for each output stream, in the interface's order.
using Traffic = std::vector<Words>;

}  // namespace pqcsim

#pragma once

#include <vector>

#include "sim/axi/framing.hpp"
#include "sim/hardware/unit.hpp"

// The wrapper's units, as in sim/rtl/pqc_axis_*.sv. Their outputs follow from registers and one
// handshake, so they need no `evaluate`.
namespace pqcsim::axi {

/// Reads each header, and says which stream the beats behind it belong to.
class Router final : public Unit {
 public:
  Router(const sc_core::sc_module_name& name, std::size_t streams)
      : Unit(name), streams_(streams) {}

  bool in_packet() const { return remaining_ != 0; }
  std::size_t stream() const { return stream_; }
  bool last() const { return ends_packet_ && remaining_ == 1; }

  void commit(const Stream& beat, bool completes_word) {
    count_busy(beat.fires());
    if (!beat.fires()) return;
    if (in_packet()) {
      remaining_ -= completes_word ? 1 : 0;
      return;
    }
    stream_ = get_bits(beat.data, kCountBits, kStreamBits);
    remaining_ = stream_ < streams_ ? get_bits(beat.data, 0, kCountBits) : 0;
    ends_packet_ = get_bits(beat.data, kLastBit, 1) != 0;
  }
  void reset_registers() override { remaining_ = 0; }
  void probe(Probes& probes) const override {
    probes.add("remaining_q", remaining_, kCountBits);
    probes.add("stream_q", stream_, kStreamBits);
  }

 private:
  std::size_t streams_;
  Limb remaining_ = 0;
  std::size_t stream_ = 0;
  bool ends_packet_ = false;
};

/// Where a word stands that crosses the bus in several beats, lowest bits first.
class BeatCounter {
 public:
  BeatCounter(int width, int bus_width) : width_(width), bus_width_(bus_width) {}

  bool is_final() const { return offset + bus_width_ >= width_; }
  int bits() const { return std::min(bus_width_, width_ - offset); }
  void advance() { offset = is_final() ? 0 : offset + bus_width_; }

  int offset = 0;

 private:
  int width_;
  int bus_width_;
};

/// Joins beats into words.
class Gather final : public Unit {
 public:
  Gather(const sc_core::sc_module_name& name, int width, int bus_width)
      : Unit(name), beat_(width, bus_width), word_(limbs_for(width)) {}

  bool completes_word() const { return beat_.is_final(); }
  bool is_ready(bool word_is_taken) const { return !valid_ || word_is_taken; }
  Stream word(bool ready) const { return {word_.data(), valid_, ready, last_}; }

  void commit(const Stream& beat, bool word_is_taken) {
    count_busy(beat.fires());
    valid_ = (beat.fires() && completes_word()) || (valid_ && !word_is_taken);
    if (!beat.fires()) return;
    if (beat_.offset == 0) std::fill(word_.begin(), word_.end(), 0);
    copy_bits(word_.data(), beat_.offset, beat.data, 0, beat_.bits());
    last_ = beat.last;
    beat_.advance();
  }
  void reset_registers() override {
    beat_.offset = 0;
    valid_ = false;
  }
  void probe(Probes& probes) const override { probes.add("valid_q", valid_); }

 private:
  BeatCounter beat_;
  std::vector<Limb> word_;
  bool valid_ = false;
  bool last_ = false;
};

/// A RAM whose read register shows the oldest word.
class Fifo final : public Unit {
 public:
  Fifo(const sc_core::sc_module_name& name, int width, int depth)
      : Unit(name), lasts_(depth), word_(limbs_for(width)), words_(depth * word_.size()) {}

  bool has_room() const { return written_ - read_ < lasts_.size(); }
  Stream word() const { return {word_.data(), valid_, false, last_}; }

  void commit(const Stream& in, bool word_is_taken) {
    count_busy(valid_);
    valid_ = valid_ && !word_is_taken;
    if (!valid_ && read_ != written_) {
      const std::size_t address = read_++ % lasts_.size();
      std::copy_n(&words_[address * word_.size()], word_.size(), word_.begin());
      last_ = lasts_[address];
      valid_ = true;
    }
    if (!in.fires()) return;
    const std::size_t address = written_++ % lasts_.size();
    std::copy_n(in.data, word_.size(), &words_[address * word_.size()]);
    lasts_[address] = in.last;
  }
  void reset_registers() override {
    written_ = read_ = 0;
    valid_ = false;
  }
  void probe(Probes& probes) const override { probes.add("valid_q", valid_); }

 private:
  std::vector<bool> lasts_;
  std::vector<Limb> word_;
  std::vector<Limb> words_;
  std::size_t written_ = 0;
  std::size_t read_ = 0;
  bool valid_ = false;
  bool last_ = false;
};

/// Cuts words into beats. The sender holds each word until its final beat has left.
class Scatter final : public Unit {
 public:
  Scatter(const sc_core::sc_module_name& name, int width, int bus_width)
      : Unit(name), beat_(width, bus_width), data_(limbs_for(bus_width)) {}

  bool takes_word(bool ready) const { return ready && beat_.is_final(); }
  Stream beat(const Stream& word, bool ready) {
    std::fill(data_.begin(), data_.end(), 0);
    if (word.valid) copy_bits(data_.data(), 0, word.data, beat_.offset, beat_.bits());
    return {data_.data(), word.valid, ready, word.last && beat_.is_final()};
  }

  void commit(bool fires) {
    count_busy(fires);
    if (fires) beat_.advance();
  }
  void reset_registers() override { beat_.offset = 0; }
  void probe(Probes& /*probes*/) const override {}

 private:
  BeatCounter beat_;
  std::vector<Limb> data_;
};

}  // namespace pqcsim::axi

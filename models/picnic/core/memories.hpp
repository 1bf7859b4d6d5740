#pragma once

#include <array>
#include <vector>

#include "models/picnic/core/registers.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::picnic::core {

enum Field { kSeeds, kKeyShares, kOutputShares, kTranscripts, kCommitments, kFields };

/// How one repetition's entry lies in a field's RAM.
struct Layout {
  Layout(const Instance& instance, Field field);
  int words() const { return ceil_div(bytes, word_bytes); }
  int bytes_in(int word) const { return std::min(word_bytes, bytes - word * word_bytes); }

  int bytes;
  int word_bytes;
};

struct Place {
  Field field;
  int player;
  int repetition;
  int word = 0;
};

/// A RAM for each field and player, with one write port and one read port. A port's data follows
/// its read by one cycle and then holds. The seeds have a second read port, and the transcripts'
/// tails a RAM of their own, which shows on that port. Asking more in a cycle is an error.
class Memories final : public Unit {
 public:
  static constexpr int kPorts = 2;
  using Word = std::array<std::uint8_t, 32>;

  Memories(const sc_core::sc_module_name& name, const Instance& instance);

  const Layout& layout(Field field) const { return layouts_[field]; }
  /// The last word of a transcript, which may be short.
  bool is_tail(const Place& place) const {
    return place.field == kTranscripts && place.word == layout(kTranscripts).words() - 1;
  }
  const std::uint8_t* data(Field field, int player, int port = 0) const {
    return rams_[field][player].read_data[port].data();
  }
  void read(const Place& place, int port = 0);
  void write(const Place& place, const std::uint8_t* bytes);

  /// Call it after the units that use the memories.
  void commit();
  void reset_registers() override { accesses_.clear(); }
  void probe(Probes& probes) const override;

 private:
  struct Ram {
    std::vector<Word> words;
    std::array<Word, kPorts> read_data{};
    unsigned ports_in_use = 0;  ///< a bit for each
  };
  struct Access {
    Ram* ram;
    const Word* word;
    Word* read_into;  ///< null for a write
  };

  Word& claim(const Place& place, Word* read_into);

  std::vector<Layout> layouts_;
  std::array<std::array<Ram, kPlayers>, kFields> rams_;
  std::vector<Access> accesses_;
};

}  // namespace pqcsim::picnic::core

#pragma once

#include <cstdint>

#include "sim/hardware/ram.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim {

/// pqc_async_fifo: up to 64 entries of `words` words each, between two clock domains. Each side
/// toggles a slot's flag when it is done with the slot, and the other sees that two edges later.
template <class Word>
class AsyncFifo final : public Unit {
 public:
  /// What one side does at its edge.
  struct Access {
    bool has_edge = false;  ///< its clock rises, and it is out of reset
    bool moves_word = false;
    int index = 0;
    bool advances = false;  ///< push, or pop
    Word word{};            ///< of the writer alone, as is the tag
    int tag = 0;
  };

  AsyncFifo(const sc_core::sc_module_name& name, int entries, int words, int write_domain)
      : Unit(name),
        words_(words),
        write_domain_(write_domain),
        memory_(static_cast<std::size_t>(entries) * words),
        tags_(entries) {}

  bool has_room() const { return !writer_.differs(); }
  bool has_entry() const { return reader_.differs(); }
  int tag() const { return tags_[reader_.slot]; }
  const Word& read_data() const { return memory_.read_data(); }

  void commit(const Access& write, const Access& read) {
    if (read.moves_word) memory_.read(reader_.slot * words_ + read.index);
    if (write.moves_word) memory_.write(writer_.slot * words_ + write.index, write.word);
    if (write.advances) tags_[writer_.slot] = write.tag;
    const std::uint64_t pushed = writer_.flags;
    if (write.has_edge) writer_.commit(write.advances, reader_.flags, tags_.size());
    if (read.has_edge) reader_.commit(read.advances, pushed, tags_.size());
    count_busy(write.moves_word);
  }
  void reset_registers() override { writer_ = reader_ = {}; }
  void probe(Probes& probes) const override {
    const int entries = tags_.size();
    probes.add("pushed", writer_.flags, entries);
    probes.add("popped", reader_.flags, entries);
    probes.add("pushed_seen", reader_.seen, entries);
    probes.add("popped_seen", writer_.seen, entries);
  }
  int domain() const override { return write_domain_; }

 private:
  struct Side {
    bool differs() const { return (((flags ^ seen) >> slot) & 1) != 0; }
    void commit(bool advances, std::uint64_t other_flags, int entries) {
      seen = sampled;
      sampled = other_flags;
      if (!advances) return;
      flags ^= std::uint64_t{1} << slot;
      slot = slot + 1 == entries ? 0 : slot + 1;
    }

    std::uint64_t flags = 0;
    std::uint64_t sampled = 0;
    std::uint64_t seen = 0;
    int slot = 0;
  };

  const int words_;
  const int write_domain_;
  Ram<Word> memory_;
  std::vector<int> tags_;
  Side writer_;
  Side reader_;
};

}  // namespace pqcsim

#include "models/picnic/core/memories.hpp"

#include <cstring>

#include "sim/design/error.hpp"

namespace pqcsim::picnic::core {

Layout::Layout(const Instance& instance, Field field)
    : bytes(instance.block_bytes()), word_bytes(instance.block_bytes()) {
  if (field == kCommitments) bytes = instance.digest_bytes();
  if (field != kTranscripts) return;
  bytes = instance.transcript_bytes();
  word_bytes = kWordBytes;
}

Memories::Memories(const sc_core::sc_module_name& name, const Instance& instance) : Unit(name) {
  for (int field = 0; field < kFields; ++field) {
    const Layout& layout = layouts_.emplace_back(instance, static_cast<Field>(field));
    for (Ram& ram : rams_[field]) ram.words.resize(instance.repetitions * layout.words());
  }
}

Memories::Word& Memories::claim(const Place& place, Word* read_into) {
  Ram& ram = rams_[place.field][place.player];
  const int write_port = kPorts + (is_tail(place) ? 1 : 0);
  const unsigned port =
      1U << (read_into != nullptr ? read_into - ram.read_data.data() : write_port);
  if ((ram.ports_in_use & port) != 0) throw SimulationError("a RAM's port is used twice at once");
  ram.ports_in_use |= port;
  Word& word = ram.words.at(place.repetition * layout(place.field).words() + place.word);
  accesses_.push_back({&ram, &word, read_into});
  return word;
}

void Memories::read(const Place& place, int port) {
  claim(place, &rams_[place.field][place.player].read_data[port]);
}

void Memories::write(const Place& place, const std::uint8_t* bytes) {
  std::copy_n(bytes, layout(place.field).bytes_in(place.word), claim(place, nullptr).begin());
}

void Memories::commit() {
  count_busy(!accesses_.empty());
  for (const Access& access : accesses_) {
    if (access.read_into != nullptr) *access.read_into = *access.word;
    access.ram->ports_in_use = 0;
  }
  accesses_.clear();
}

void Memories::probe(Probes& probes) const {
  const char* const names[] = {"seed", "key_share", "output_share", "transcript", "commitment"};
  for (int field = 0; field < kFields; ++field) {
    const int bytes = layouts_[field].word_bytes;
    for (int player = 0; player < kPlayers; ++player) {
      const std::uint8_t* const word = data(static_cast<Field>(field), player);
      probes.add_wide(text(names[field], "_", player, "_data"), 8 * bytes,
                      [word, bytes](Limb* out) { std::memcpy(out, word, bytes); });
    }
  }
}

}  // namespace pqcsim::picnic::core

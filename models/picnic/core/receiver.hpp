#pragma once

#include "models/picnic/core/protocol.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::picnic::core {

/// Follows the segments on an input port, and picks out their data.
class Receiver final : public Unit {
 public:
  /// What a word brought.
  struct Arrival {
    const std::uint8_t* bytes;
    int count;  ///< none in a header
    bool ends;  ///< the key, message or signature is complete
  };

  explicit Receiver(const sc_core::sc_module_name& name) : Unit(name) {}

  /// The edge at which a word of `word_bytes` is taken.
  Arrival commit(const Limb* word, int word_bytes) {
    count_busy(true);
    const int count = std::min(remaining_, word_bytes);
    if (remaining_ == 0) {
      const Header header = Header::parse(*word);
      remaining_ = header.length;
      continues_ = header.continues;
    }
    remaining_ -= count;
    return {bytes_of(word), count, remaining_ == 0 && !continues_};
  }
  void reset_registers() override { remaining_ = 0; }
  void probe(Probes& probes) const override {
    probes.add("remaining_q", remaining_, 16);
    probes.add("continues_q", continues_);
  }

 private:
  int remaining_ = 0;
  bool continues_ = false;
};

}  // namespace pqcsim::picnic::core

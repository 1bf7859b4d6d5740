#pragma once

#include "models/picnic/core/signature_cursor.hpp"

namespace pqcsim::picnic::core {

/// Cuts an arriving signature into registers and RAM words, and notes any fault in its form.
class Unpacker final : public Unit {
 public:
  Unpacker(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), instance_(shape.instance) {}

  /// What has arrived so far is a whole signature and no more.
  bool well_formed() const { return !faulty_ && cursor_.at_end(instance_) && held_.empty(); }

  /// The edge at which a word of `count` bytes arrives.
  void commit(const std::uint8_t* bytes, int count, Registers& registers, Memories& memories);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  enum Stage { kReadChallenge, kReadSalt, kReadResponses };

  /// Returns the bytes that it has used up: none if the next item is not whole yet.
  int take_item(Registers& registers, Memories& memories);
  void check_fill(int last_byte, int bits);

  const Instance instance_;
  Stage stage_ = kReadChallenge;
  SignatureCursor cursor_;
  Bytes held_;
  bool faulty_ = false;
};

}  // namespace pqcsim::picnic::core

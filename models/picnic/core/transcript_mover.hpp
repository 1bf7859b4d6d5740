#pragma once

#include "models/picnic/core/memories.hpp"

namespace pqcsim::picnic::core {

/// Moves a repetition's transcripts a word a cycle: into the memories when signing, and the opened
/// one out of them when verifying.
class TranscriptMover final : public Unit {
 public:
  TranscriptMover(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), opened_(shape.instance.transcript_bytes()) {}

  bool idle() const { return !busy_; }
  const Bytes& opened() const { return opened_; }

  void commit(bool start, int repetition, const Views& views, const Registers& registers,
              Memories& memories);
  void reset_registers() override { busy_ = false; }
  void probe(Probes& probes) const override {
    probes.add("busy_q", busy_);
    probes.add("word_q", word_, 4);
  }

 private:
  Bytes opened_;
  int word_ = 0;
  bool busy_ = false;
};

}  // namespace pqcsim::picnic::core

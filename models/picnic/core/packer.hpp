#pragma once

#include <vector>

#include "models/picnic/core/protocol.hpp"
#include "models/picnic/core/signature_cursor.hpp"

namespace pqcsim::picnic::core {

/// Sends a reply: segments with no gaps between their fields, then a status. It reads an item
/// a cycle. A transcript's tail comes with the word before it, so no item is shorter than a word.
class Packer final : public Unit {
 public:
  struct Reply {
    Code type;
    Bytes from_registers;  ///< the start of the data; a signature goes on with the responses
    Code status;
  };

  Packer(const sc_core::sc_module_name& name, const Shape& shape)
      : Unit(name), instance_(shape.instance) {}

  /// Sets all of the port but `ready`.
  void drive(Stream& port);
  /// The edge before the first header.
  void start(Reply reply, const Registers& registers);
  /// Each later one.
  void commit(bool word_taken, const Registers& registers, Memories& memories);
  void reset_registers() override { stage_ = kIdle; }
  void probe(Probes& probes) const override;

 private:
  enum Stage { kIdle, kHeader, kData, kStatus };

  int held_bytes() const { return held_.size() - head_; }
  int next_bytes() const { return std::min(kWordBytes, total_ - sent_); }
  void read_ahead(const Registers& registers, Memories& memories);

  const Instance instance_;
  Stage stage_ = kIdle;
  Code type_ = kSignatureHeader;
  Code status_ = kSuccess;
  int total_ = 0;
  int sent_ = 0;
  SignatureCursor cursor_;
  std::vector<Place> reads_;  ///< the item that waits on the RAMs' ports
  Bytes held_;                ///< from `head_` on: the registers' part, then the queue from RAM
  int head_ = 0;
  std::array<Limb, 2> word_{};
};

}  // namespace pqcsim::picnic::core

#pragma once

#include <vector>

#include "models/rainbow/core/pre_processor.hpp"

namespace pqcsim::rainbow::core {

/// Holds one key, private or public. A shift register gathers each line from whole words, and
/// writes it in the cycle after the last. Reading runs one line ahead of its use.
class KeyMemory final : public Unit {
 public:
  KeyMemory(const sc_core::sc_module_name& name, const Shape& shape);

  bool holds_key(bool is_public) const { return complete_ && is_public == is_public_; }
  bool writes() const { return full_ && !complete_; }
  int write_address() const { return write_address_; }
  const Limb* write_line() const { return sipo_.data(); }
  /// Nothing writes while an operation reads, so the read register is a pointer into the memory.
  const Element* line() const { return &lines_[read_address_ * shape_.lanes]; }

  /// After `rewind` line 0 follows, and after `next` the line after this one.
  void commit(const PreProcessor::Wires& input, bool rewind, bool next);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  Elements lines_;
  std::vector<Limb> sipo_;  ///< filled in place: only a full one is ever read
  int word_ = 0;
  int write_address_ = 0;
  int read_address_ = 0;
  bool is_public_ = false;
  bool full_ = false;
  bool complete_ = false;
};

}  // namespace pqcsim::rainbow::core

#pragma once

#include "models/glp/core/divider.hpp"
#include "models/glp/core/wires.hpp"

namespace pqcsim::glp::core {

/// glp_rounder: splits each residue into the high part, whose bytes are hashed, and the low part.
class Rounder final : public Unit {
 public:
  /// A read of the buffer. A coefficient is read once for each byte of its high part.
  struct Read {
    bool valid = false;
    bool last = false;
    int byte = 0;
    int index = 0;
  };

  Rounder(const sc_core::sc_module_name& name, const Shape& shape);

  bool valid() const { return divider_.valid(); }
  const Read& read() const { return divider_.tag().first; }
  const EntryWord& word() const { return divider_.tag().second; }
  std::uint8_t high_byte() const {
    return (divider_.quotient() - scheme_.most_high) >> (8 * read().byte);
  }
  /// The low part plus the bound, so never negative.
  std::int32_t low() const { return divider_.remainder(); }

  /// `word` answers the read of the cycle before.
  void commit(const Read& read, const EntryWord& word);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const Scheme scheme_;
  Read fetched_;
  Divider<std::pair<Read, EntryWord>> divider_;  ///< with the centring register as its first stage
};

}  // namespace pqcsim::glp::core

#pragma once

#include <vector>

#include "models/less/rref/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::less::rref {

/// One RAM per lane, and the table that turns a logical row into its address. Rows never move:
/// an exchange rewrites two entries of the table.
class ColumnMemory final : public Unit {
 public:
  struct Request {
    bool read = false;
    int read_address = 0;
    bool table_write = false;
    int table_row = 0;
    int table_base = 0;
  };

  ColumnMemory(const sc_core::sc_module_name& name, const Shape& shape);

  /// Combinational.
  int translate(int row) const { return table_[row]; }
  const Element* read_data() const { return read_data_.data(); }

  /// `written` is the token in the write stage, and `data` its word.
  void commit(const Request& request, const Token& written, const Element* data);
  void reset_registers() override {}
  void probe(Probes& probes) const override;

 private:
  const Shape shape_;
  std::vector<Element> words_;
  std::vector<Element> read_data_;
  std::vector<int> table_;
};

/// Traces a word of entries as the RTL packs it.
template <class Source>
void probe_entries(Probes& probes, const char* name, const Shape& shape, Source source) {
  probes.add_wide(name, shape.word_bits, [&shape, source](Limb* out) {
    pack_fields(out, source(), shape.lanes, shape.entry_bits);
  });
}

}  // namespace pqcsim::less::rref

#include "models/less/rref/column_memory.hpp"

#include <algorithm>

namespace pqcsim::less::rref {

ColumnMemory::ColumnMemory(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      shape_(shape),
      words_(static_cast<std::size_t>(shape.k) * shape.beats * shape.lanes),
      read_data_(shape.stride),
      table_(shape.k) {}

void ColumnMemory::commit(const Request& request, const Token& written, const Element* data) {
  const std::size_t lanes = shape_.lanes;
  const bool writes = written.kind != Token::kNone;
  if (request.read) std::copy_n(&words_[request.read_address * lanes], lanes, read_data_.begin());
  if (writes) std::copy_n(data, lanes, &words_[(written.base + written.beat) * lanes]);
  if (request.table_write) table_[request.table_row] = request.table_base;
  count_busy(request.read || writes);
}

void ColumnMemory::probe(Probes& probes) const {
  probe_entries(probes, "read_data", shape_, [this] { return read_data(); });
}

}  // namespace pqcsim::less::rref

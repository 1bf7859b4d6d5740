#include "models/rainbow/core/key_memory.hpp"

namespace pqcsim::rainbow::core {

KeyMemory::KeyMemory(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      shape_(shape),
      lines_((shape.key_lines + 1) * shape.lanes),  // the prefetch runs one line past the end
      sipo_(shape.line_words) {}

void KeyMemory::commit(const PreProcessor::Wires& input, bool rewind, bool next) {
  count_busy(input.key_valid || writes() || rewind || next);
  if (rewind || next) read_address_ = rewind ? 0 : read_address_ + 1;
  if (writes()) {
    unpack_fields(&lines_[write_address_ * shape_.lanes], sipo_.data(), shape_.lanes, shape_.bits);
    complete_ = ++write_address_ == (is_public_ ? shape_.public_lines : shape_.private_lines);
  }
  full_ = input.key_valid && word_ == shape_.line_words - 1;
  if (input.key_valid) {
    sipo_[word_] = input.word;
    word_ = full_ ? 0 : word_ + 1;
  }
  if (input.key_start) {
    is_public_ = input.key_is_public;
    reset_registers();
  }
}

void KeyMemory::reset_registers() {
  word_ = write_address_ = 0;
  full_ = complete_ = false;
}

void KeyMemory::probe(Probes& probes) const {
  probes.add("write_address_q", write_address_, index_bits(shape_.key_lines));
  probes.add("read_address_q", read_address_, index_bits(shape_.key_lines));
  probes.add("complete_q", complete_);
  probes.add_wide("line_q", shape_.line_bits,
                  [this](Limb* out) { pack_fields(out, line(), shape_.lanes, shape_.bits); });
}

}  // namespace pqcsim::rainbow::core

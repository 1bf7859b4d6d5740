#include "models/less/rref/top.hpp"

namespace pqcsim::less::rref {

RrefTop::RrefTop(const sc_core::sc_module_name& name, const Shape& shape)
    : Top(name),
      shape_(shape),
      controller_("controller", shape),
      memory_("column_memory", shape),
      arithmetic_("row_arithmetic", shape),
      search_("pivot_search", shape),
      result_word_(limbs_for(shape.word_bits + shape.pivot_bits)) {}

void RrefTop::evaluate(Domains /*domains*/) {
  Stream& matrix = pins.in[0];
  Stream& result = pins.out[0];
  controller_.evaluate(memory_, search_.best(), matrix.valid, result.ready);
  arithmetic_.evaluate(controller_.tokens(), memory_.read_data(), controller_.pivot_lane());
  pins.phase = controller_.phase();
  matrix.ready = controller_.input_ready();
  result.valid = controller_.output_valid();
  result.last = controller_.output_last();
  result.data = result_word_.data();
  if (!result.valid) return;
  std::fill(result_word_.begin(), result_word_.end(), 0);
  pack_fields(result_word_.data(), memory_.read_data(), shape_.lanes, shape_.entry_bits);
  controller_.output_pivot().pack(shape_, result_word_.data());
}

void RrefTop::commit(Domains /*domains*/) {
  // Wide words are not copied between units, so each unit takes its edge before those it reads.
  const DelayLine<Token>& tokens = controller_.tokens();
  const Stream& matrix = pins.in[0];
  search_.commit(tokens, arithmetic_.result(), controller_.takes_pivot());
  memory_.commit(controller_.request(), tokens[shape_.write_stage], arithmetic_.result());
  arithmetic_.commit(tokens, matrix.fires() ? matrix.data : nullptr);
  controller_.commit();
}

}  // namespace pqcsim::less::rref

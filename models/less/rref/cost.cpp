#include "models/less/rref/field.hpp"
#include "models/less/rref/parts.hpp"
#include "sim/cost/binary_field.hpp"
#include "sim/cost/modular.hpp"

namespace pqcsim::less::rref {

void add_cost(Bill& bill, const Shape& shape) {
  const ModMul multiplier{shape.q, shape.depth - 1, shape.multipliers == Shape::Multipliers::Dsp};
  const unsigned polynomial = field_polynomial(shape.q);
  const int entry = shape.entry_bits;
  const int words = shape.k * shape.beats;
  const int column = shape.beat_bits + shape.lane_bits;
  const int place = shape.row_bits + shape.address_bits + shape.beat_bits;

  bill.unit("column_memory").ram(words, shape.word_bits).async_ram(shape.k, shape.address_bits);

  auto arithmetic = bill.unit("row_arithmetic");
  arithmetic.select(shape.lanes, entry).rom(shape.q, entry).registers(entry);
  arithmetic.async_ram(shape.beats, shape.word_bits);
  auto lane = arithmetic.times(shape.lanes);
  lane.registers(5 * entry).delay(shape.depth - 1, entry).logic("operand_select", 2 * entry);
  if (polynomial == 0) {
    add_mod_mul(lane, multiplier);
    add_mod_sub(lane, shape.q);
  } else {
    add_gf_mul(lane, polynomial);
    lane.delay(multiplier.latency, entry);
  }

  auto search = bill.unit("pivot_search");
  search.tree(entry, shape.lanes).logic("priority_encoder", shape.lanes).adder(column);
  search.registers(shape.lanes + 2 * shape.lane_bits + place + 3);

  // With one word a row, the word counters vanish.
  const int beat = ceil_log2(shape.beats);
  auto controller = bill.unit("controller");
  controller.times(2).counter(shape.row_bits).counter(beat).counter(shape.address_bits);
  controller.mux(4, 2 * shape.address_bits + shape.row_bits).registers(shape.lane_bits + 8);
  controller.ram(shape.k, shape.pivot_bits).logic("state_machine", 25);

  auto tokens = bill.unit("tokens");
  tokens.registers(shape.keep_stage + shape.subtract_stage + shape.depth + 2).mux(2, place + 2);
  tokens.delay(shape.product_stage, place + 2 - shape.beat_bits).registers(place + 2);
  tokens.delay(2, shape.beat_bits).delay(shape.depth - 1, shape.beat_bits);
  // The write stage taps the address; the rest of the token runs on in a shift LUT.
  tokens.registers(3 * (shape.address_bits + shape.beat_bits)).delay(3, shape.row_bits + 2);

  using Kind = MemoryShape::Kind;
  const bool inverses_are_logic =
      bill.place(shape.q, entry, Kind::Rom).style == MemoryPlacement::Style::Logic;
  bill.path("factor selection")
      .memory(bill.place(words, shape.word_bits))
      .mux(shape.lanes)
      .luts(inverses_are_logic ? 1 : 0);
  bill.path("address translation")
      .memory(bill.place(shape.k, shape.address_bits, Kind::AsyncRam), Kind::AsyncRam)
      .luts(2)
      .adder(shape.address_bits)
      .fanout(shape.lanes);
  if (polynomial == 0) bill.path("subtractor").adder(entry).adder(entry).luts(1);
  bill.path("priority encoder").tree(shape.lanes).mux(shape.lanes);
  const auto add_multiplier_paths = [&](Path path, int matrix_levels) {
    if (polynomial == 0) return add_mod_mul_paths(bill, path, multiplier);
    bill.path(path.name()) = path.luts(matrix_levels + kGfMulLevels);
  };
  Path from_factor("multiplier", 0);
  from_factor.memory(bill.place(shape.q, entry, Kind::Rom), Kind::Rom).luts(1).fanout(shape.lanes);
  add_multiplier_paths(from_factor, 1);
  Path from_pivot_row("multiplier", 0);
  from_pivot_row.memory(bill.place(shape.beats, shape.word_bits, Kind::AsyncRam), Kind::AsyncRam);
  add_multiplier_paths(from_pivot_row.luts(1), 0);
}

}  // namespace pqcsim::less::rref

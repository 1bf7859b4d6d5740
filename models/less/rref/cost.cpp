#include "models/less/rref/cost.hpp"

#include "sim/cost/modular.hpp"

namespace pqcsim::less::rref {

void add_cost(Bill& bill, const Shape& shape) {
  const ModMul multiplier{shape.q, shape.depth - 1, shape.multipliers == Shape::Multipliers::Dsp};
  const int entry = shape.entry_bits;
  const int words = shape.k * shape.beats;
  const int column = shape.beat_bits + shape.lane_bits;
  const int place = shape.row_bits + shape.address_bits + shape.beat_bits;

  bill.unit("column_memory").ram(words, shape.word_bits).async_ram(shape.k, shape.address_bits);

  auto arithmetic = bill.unit("row_arithmetic");
  arithmetic.mux(shape.lanes, entry).rom(shape.q, entry).registers(entry);
  arithmetic.async_ram(shape.beats, shape.word_bits);
  auto lane = arithmetic.times(shape.lanes);
  lane.registers(5 * entry).delay(shape.depth - 1, entry).logic("operand_select", 2 * entry);
  add_mod_mul(lane, multiplier);
  add_mod_sub(lane, shape.q);

  auto search = bill.unit("pivot_search");
  search.tree(entry, shape.lanes).logic("priority_encoder", shape.lanes).adder(column);
  search.registers(shape.lanes + 2 * shape.lane_bits + place + 3);

  auto controller = bill.unit("controller");
  controller.times(2).counter(shape.row_bits).counter(shape.beat_bits);
  controller.counter(shape.address_bits).adder(2 * shape.address_bits).mux(2, place);
  controller.registers(column + shape.address_bits + 6 + 3 * shape.keep_stage + 6);
  controller.delay(shape.depth + 1, place + 2).registers(4 * place);
  controller.ram(shape.k, shape.pivot_bits).logic("state_machine", 30 + shape.depth);

  using Kind = MemoryShape::Kind;
  bill.path("factor selection")
      .memory(bill.place(words, shape.word_bits))
      .mux(shape.lanes)
      .mux(shape.q / 16.0);
  bill.path("address translation")
      .memory(bill.place(shape.k, shape.address_bits, Kind::AsyncRam), Kind::AsyncRam)
      .luts(2)
      .adder(shape.address_bits)
      .fanout(shape.lanes);
  bill.path("subtractor").adder(entry).adder(entry).luts(1);
  bill.path("priority encoder").tree(shape.lanes).mux(shape.lanes);
  Path operands("multiplier", 0);
  operands.memory(bill.place(shape.q, entry, Kind::Rom), Kind::Rom).luts(1).fanout(shape.lanes);
  add_mod_mul_paths(bill, operands, multiplier);
}

}  // namespace pqcsim::less::rref

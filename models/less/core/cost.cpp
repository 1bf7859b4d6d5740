#include "models/less/core/cost.hpp"

#include "models/keccak/shake/cost.hpp"
#include "models/less/rref/parts.hpp"
#include "sim/cost/modular.hpp"

namespace pqcsim::less::core {
namespace {

constexpr int kCounterBits = 12;

void add_worker(const Bill::UnitCost& unit) {
  unit.times(3).counter(kCounterBits).logic("state_machine", 15);
}

void add_sponge(Bill::UnitCost unit, const keccak::Variant& variant) {
  const int rate_bits = 8 * variant.rate_bytes;
  keccak::shake::add_permutation(unit, rate_bits, 1);
  unit.registers(rate_bits).select(rate_bits / kLimbBits, kLimbBits).mux(kWordBytes, kLimbBits);
}

/// A memory of `entries` that moves `width` of them in a cycle, each in a bank of its own.
void add_banks(const Bill::UnitCost& unit, int entries, int width, int bits) {
  unit.times(width).ram(ceil_div(entries, width), bits).mux(width, bits);
}

void add_engines(Bill& bill, const Shape& shape) {
  const int entry = shape.entry_bits;
  const int column = shape.column_bits;
  const int width = shape.path_width;
  const int rref_words = shape.k * shape.rref.beats;
  const ModMul multiplier{shape.q, shape.rref.depth - 1,
                          shape.rref.multipliers == rref::Shape::Multipliers::Dsp};

  Bill reduction(bill.family());
  rref::add_cost(reduction, shape.rref);
  for (const Bill::Item& item : reduction.items())
    bill.unit("rref", shape.engines).add(item.primitive, item.area);
  for (const Path& path : reduction.paths()) bill.path(path.name()) = path;

  auto sampler = bill.unit("monomial_sampler", shape.engines);
  add_worker(sampler);
  add_sponge(sampler, shape.xof);
  sampler.ram(shape.n, entry)
      .times(2)
      .ram(shape.n, column)
      .select(shape.columns.per_word(), column);

  auto product = bill.unit("monomial_multiplier", shape.engines);
  add_worker(product);
  add_mod_mul(product.times(width), multiplier);
  add_banks(product, shape.n, width, column + entry);
  // Each entry of the row register watches every lane of the scatter.
  product.times(shape.n).registers(entry + 1).select(width, entry).tree(column, width);
  product.select(shape.rref.beats, shape.rref.word_bits)
      .select(shape.s, width * entry)
      .rom(shape.q, entry);
  if (shape.double_buffering)
    product.ram(rref_words, shape.rref.word_bits).mux(2, shape.rref.word_bits);

  auto transposer = bill.unit("transposer", shape.engines);
  add_worker(transposer);
  transposer.ram(rref_words, shape.rref.word_bits).registers(shape.n);
  transposer.select(width, shape.rref.word_bits).select(shape.rref.lanes, width * entry);

  auto sorter = bill.unit("column_sorter", shape.engines);
  const int compared = shape.sorter_width * entry;
  add_worker(sorter.times(2));
  add_mod_mul(sorter.times(width), multiplier);
  sorter.times(2)
      .ram(shape.m * ceil_div(shape.k, shape.sorter_width), compared)
      .ram(shape.m, column);
  sorter.adder(compared / 2.0)
      .select(ceil_div(shape.sorter_width, width), width * entry)
      .rom(shape.q, entry);
  add_banks(sorter, shape.k * shape.m, width, entry);
  sorter.ram(shape.batches(Op::Sign) * shape.n, 1);
  bill.path("column comparison").memory(bill.place(shape.m, compared)).tree(compared).luts(1);
}

}  // namespace

void add_cost(Bill& bill, const Shape& shape) {
  add_engines(bill, shape);
  const auto words = [](int bytes) { return ceil_div(bytes, kWordBytes); };

  auto host = bill.unit("host_port");
  add_worker(host);
  host.ram(words(shape.sk_bytes + shape.pk_bytes), kLimbBits)
      .ram(words(shape.signature_bytes), kLimbBits)
      .mux(6, kLimbBits);

  auto generators = bill.unit("generator_memory");
  add_worker(generators);
  add_sponge(generators, shape.xof);
  generators.times(shape.s).ram(shape.k * ceil_div(shape.m, shape.path_width),
                                shape.path_width * shape.entry_bits);
  generators.ram(shape.s * shape.n, shape.column_bits)
      .mux(kLimbBits, shape.path_width * shape.entry_bits);

  auto tree = bill.unit("seed_tree");
  add_worker(tree);
  add_sponge(tree, shape.xof);
  tree.ram(words((shape.nodes + 2 * shape.s) * shape.seed_bytes), kLimbBits).ram(shape.nodes, 1);
  tree.ram(shape.t, shape.value_bits + index_bits(shape.w)).ram(shape.w, shape.round_bits);

  auto committer = bill.unit("committer");
  add_worker(committer);
  add_sponge(committer, shape.hash);
  committer.select(shape.engines, kLimbBits);

  auto encoder = bill.unit("encoder");
  add_worker(encoder);
  add_mod_mul(encoder, {shape.q, shape.rref.depth - 1, false});
  encoder.ram(shape.n, shape.column_bits).ram(shape.n, shape.column_bits + shape.entry_bits);
  encoder.mux(kLimbBits, shape.path_width * shape.entry_bits).registers(2 * kLimbBits);

  add_worker(bill.unit("controller", 3));
  keccak::shake::add_permutation_path(bill, 1);
}

}  // namespace pqcsim::less::core

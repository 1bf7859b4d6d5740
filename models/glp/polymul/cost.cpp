#include "models/glp/polymul/cost.hpp"

#include <array>
#include <set>

namespace pqcsim::glp::polymul {
namespace {

/// The localparams of glp_mod_mul.
struct Steps {
  static constexpr int kProductShares = 3;

  explicit Steps(const Shape& shape)
      : width(shape.residue_bits),
        tables(ceil_div(width + 1, 6)),
        corrections(ceil_log2(tables + 1)),
        latency(shape.depth - 4) {}

  /// The registers after a step: the product, then each table, then each correction.
  int registers_after(int step) const {
    const int shares = kProductShares + tables + corrections;
    const int before = step == 0 ? 0 : (kProductShares + step - 1) * latency / shares;
    return (kProductShares + step) * latency / shares - before;
  }

  int width;
  int tables;
  int corrections;
  int latency;
};

/// The LUTs of a glp_fold_table: one for each different column that is not a constant or an input.
int table_luts(const Shape& shape, int shift, int bits) {
  constexpr std::array<Limb, 6> kInputs = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                           0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                           0xffff0000ffff0000, 0xffffffff00000000};
  std::vector<Limb> columns(shape.residue_bits);
  const Limb step = (Limb{1} << shift) % shape.p;
  Limb residue = 0;
  for (int entry = 0; entry < 1 << bits; ++entry) {
    for (std::size_t bit = 0; bit < columns.size(); ++bit)
      columns[bit] |= (residue >> bit & 1) << entry;
    residue += step - (residue + step >= static_cast<Limb>(shape.p) ? shape.p : 0);
  }
  std::set<Limb> different(columns.begin(), columns.end());
  different.erase(0);
  for (const Limb input : kInputs) different.erase(input & low_mask(1 << bits));
  return different.size();
}

void add_lane(Bill::UnitCost lane, const Shape& shape) {
  const Steps steps(shape);
  const int width = steps.width;
  lane.dsp_multiplier(width, width).delay(steps.registers_after(0), 2 * width);
  for (int table = 1; table <= steps.tables; ++table) {
    const int high_bits = std::max(0, width + 1 - 6 * table);
    const int done = 6 * (table - 1);
    lane.logic("fold", width)
        .logic("table", table_luts(shape, width - 1 + done, std::min(6, width + 1 - done)));
    lane.delay(steps.registers_after(table), width + steps.corrections + high_bits);
  }
  for (int step = 1; step <= steps.corrections; ++step) {
    const int bits = width + steps.corrections - step;
    lane.logic("correction", bits).delay(steps.registers_after(steps.tables + step), bits);
  }
  lane.registers(4 * width + 1).logic("accumulator", 3 * width);
}

}  // namespace

void add_multiplier(Bill::UnitCost unit, const Shape& shape) {
  const int width = shape.residue_bits;
  const int count = index_bits(shape.n) + 1;
  unit.times(2).ram(shape.n, width).ram(shape.n, shape.operand_bits);
  unit.registers(4 * count + shape.depth + 2 + 2 * width).logic("sequencer", 5.5 * count);
  unit.logic("operands", (shape.is_signed ? 2.5 : 2) * width);
  add_lane(unit.times(shape.lanes), shape);
}

void add_multiplier_paths(Bill& bill, const Shape& shape, int domain) {
  const Steps steps(shape);
  const int width = steps.width;
  bill.path("operand fetch", domain).memory(bill.place(shape.n, width)).adder(width).luts(1);
  bill.path("accumulator", domain).adder(width).luts(1).fanout(shape.lanes);

  Path* path = &bill.path("modular product", domain).fanout(shape.lanes);
  const auto cut_after = [&](int step) {
    if (steps.registers_after(step) > 0) path = &bill.path("modular reduction", domain);
  };
  if (2 * width < 9) path->luts(2).adder(2 * width);
  if (2 * width >= 9) path->dsp(width <= 17 ? 1 : width <= 24 ? 1.5 : 2.5);
  cut_after(0);
  // The tables are read side by side, and carries ripple through adders in series together.
  for (int table = 1; table <= steps.tables; ++table) {
    const bool starts_stage = table == 1 || steps.registers_after(table - 1) > 0;
    starts_stage ? path->luts(1).adder(width) : path->adder(0);
    cut_after(table);
  }
  for (int step = 1; step <= steps.corrections; ++step) {
    path->adder(width);
    cut_after(steps.tables + step);
  }
  path->adder(width);
}

std::vector<std::string> multiplier_sources() {
  const std::string folder = "models/glp/polymul/rtl/";
  return {"sim/rtl/pqc_pkg.sv",         "sim/rtl/pqc_delay.sv",    "sim/rtl/pqc_ram.sv",
          folder + "glp_fold_table.sv", folder + "glp_mod_mul.sv", folder + "glp_lane.sv",
          folder + "glp_multiplier.sv"};
}

}  // namespace pqcsim::glp::polymul

#include "sim/cost/deep_mod_mul.hpp"

#include <array>
#include <set>
#include <vector>

#include "sim/math/bits.hpp"

namespace pqcsim {
namespace {

/// The localparams of pqc_deep_mod_mul.
struct DeepSteps {
  static constexpr int kProductShares = 3;

  explicit DeepSteps(const DeepModMul& multiplier)
      : width(index_bits(multiplier.p)),
        tables(ceil_div(width + 1, 6)),
        corrections(ceil_log2(tables + 1)),
        latency(multiplier.latency) {}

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

/// The LUTs of a pqc_fold_table: one for each different column that is not a constant or an input.
int table_luts(const DeepModMul& multiplier, int shift, int bits) {
  constexpr std::array<Limb, 6> kInputs = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                           0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                           0xffff0000ffff0000, 0xffffffff00000000};
  std::vector<Limb> columns(index_bits(multiplier.p));
  const Limb step = (Limb{1} << shift) % multiplier.p;
  Limb residue = 0;
  for (int entry = 0; entry < 1 << bits; ++entry) {
    for (std::size_t bit = 0; bit < columns.size(); ++bit)
      columns[bit] |= (residue >> bit & 1) << entry;
    residue += step - (residue + step >= static_cast<Limb>(multiplier.p) ? multiplier.p : 0);
  }
  std::set<Limb> different(columns.begin(), columns.end());
  different.erase(0);
  for (const Limb input : kInputs) different.erase(input & low_mask(1 << bits));
  return different.size();
}

}  // namespace

void add_deep_mod_mul(Bill::UnitCost unit, const DeepModMul& multiplier) {
  const DeepSteps steps(multiplier);
  const int width = steps.width;
  unit.dsp_multiplier(width, width).delay(steps.registers_after(0), 2 * width);
  for (int table = 1; table <= steps.tables; ++table) {
    const int high_bits = std::max(0, width + 1 - 6 * table);
    const int done = 6 * (table - 1);
    unit.logic("fold", width)
        .logic("table", table_luts(multiplier, width - 1 + done, std::min(6, width + 1 - done)));
    unit.delay(steps.registers_after(table), width + steps.corrections + high_bits);
  }
  for (int step = 1; step <= steps.corrections; ++step) {
    const int bits = width + steps.corrections - step;
    unit.logic("correction", bits).delay(steps.registers_after(steps.tables + step), bits);
  }
}

Path& add_deep_mod_mul_paths(Bill& bill, Path& entry, const DeepModMul& multiplier) {
  const DeepSteps steps(multiplier);
  const int width = steps.width;
  Path* path = &entry;
  const auto cut_after = [&](int step) {
    if (steps.registers_after(step) > 0) path = &bill.path("modular reduction", entry.domain());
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
  return *path;
}

}  // namespace pqcsim

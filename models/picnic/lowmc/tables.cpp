#include "models/picnic/lowmc/tables.hpp"

#include <iterator>
#include <numeric>

#include "sim/design/error.hpp"
#include "sim/design/rtl_files.hpp"
#include "sim/math/cache.hpp"
#include "sim/run/context.hpp"
#include "sim/run/progress.hpp"

namespace pqcsim::picnic::lowmc {
namespace {

/// What a key adds to the tail passes the S-boxes unchanged, so it moves to the round before.
void reduce_keys(const Cipher& cipher, const Constants& constants, Tables& tables) {
  const int head = cipher.head();
  BitMatrix moved(cipher.n, cipher.k + 1);
  BitMatrix later(head, cipher.k + 1);
  tables.round_key.resize(cipher.r);
  for (int round = cipher.r - 1; round >= 0; --round) {
    report_progress(cipher.r - 1 - round, cipher.r);
    tables.round_key[round] = LinearMap(later);
    const BitMatrix addend =
        constants.linear[round].by_row.inverse() * (constants.round_key[round + 1].by_row ^ moved);
    later = addend.row_range(0, head);
    moved = BitMatrix(cipher.n, cipher.k + 1);
    moved.place(head, 0, addend.row_range(head, cipher.tail()));
  }
  BitMatrix whitening(cipher.n + head, cipher.k + 1);
  whitening.place(0, 0, constants.round_key[0].by_row ^ moved);
  whitening.place(cipher.n, 0, later);
  tables.whitening.emplace_back(std::move(whitening));
}

/// No S-box sees the tail, so each round keeps it in the basis that makes its matrix sparse.
void split_linear(const Cipher& cipher, const Constants& constants, Tables& tables) {
  const int head = cipher.head();
  std::vector<int> all(cipher.n);
  std::iota(all.begin(), all.end(), 0);
  BitMatrix basis = BitMatrix::identity(cipher.tail());
  for (int round = 0; round < cipher.r; ++round) {
    report_progress(round, cipher.r);
    BitMatrix change(cipher.n, cipher.n);
    change.place(0, 0, BitMatrix::identity(head));
    change.place(head, head, basis);
    const BitMatrix layer = constants.linear[round].by_row * change;
    const BitMatrix tail_rows = layer.row_range(head, cipher.tail());
    tables.linear.emplace_back(layer.row_range(0, head));
    if (round == cipher.r - 1) {
      tables.last.emplace_back(tail_rows);
      tables.tail.emplace_back(BitMatrix(cipher.tail(), head));
      tables.order.push_back(all);
      return;
    }
    const std::vector<int> kept = tail_rows.transposed().independent_rows();
    std::vector<int> order;
    std::set_difference(all.begin(), all.end(), kept.begin(), kept.end(),
                        std::back_inserter(order));
    basis = tail_rows.with_columns(kept);
    tables.tail.emplace_back(basis.inverse() * tail_rows.with_columns(order));
    order.insert(order.end(), kept.begin(), kept.end());
    tables.order.push_back(std::move(order));
  }
}

Tables make_tables(const Shape& shape) {
  const auto constants = constants_of(shape.cipher);
  Tables tables;
  if (shape.reduces_keys()) {
    reduce_keys(shape.cipher, *constants, tables);
  } else {
    tables.whitening = {constants->round_key.front()};
    tables.round_key.assign(constants->round_key.begin() + 1, constants->round_key.end());
  }
  if (shape.splits_linear()) {
    split_linear(shape.cipher, *constants, tables);
  } else {
    tables.linear = constants->linear;
  }
  return tables;
}

/// A word for each pass that a matrix needs: that pass's rows, column by column. Any rows that its
/// words have to spare come first, and are zero.
Words rom_words(const Tables::List& matrices, int passes) {
  const int rows = matrices.front().by_row.rows();
  const int columns = matrices.front().by_row.columns();
  const int lanes = ceil_div(rows, passes);
  Words words(lanes * columns);
  for (const LinearMap& matrix : matrices) {
    for (int first = rows - ceil_div(rows, lanes) * lanes; first < rows; first += lanes) {
      poll_interrupt();
      Limb* const word = words.append();
      const int spare = std::max(0, -first);
      for (int column = 0; column < columns; ++column) {
        copy_bits(word, column * lanes + spare, matrix.by_column[column], first + spare,
                  lanes - spare);
      }
    }
  }
  return words;
}

}  // namespace

std::shared_ptr<const Tables> tables_of(const Shape& shape) {
  static Cache<Tables> cache;
  const auto [n, k, m, r] = shape.cipher;
  return cache.find({n, k, m, r, static_cast<int>(shape.form)}, [&] { return make_tables(shape); });
}

std::vector<RtlTable> rtl_tables(const Shape& shape) {
  const auto tables = tables_of(shape);
  std::vector<RtlTable> files = {
      {"WhiteningFile", "whitening.hex", rom_words(tables->whitening, 1)},
      {"RoundKeyFile", "round_key.hex", rom_words(tables->round_key, shape.passes)},
      {"LinearFile", "linear.hex", rom_words(tables->linear, shape.passes)}};
  if (!shape.splits_linear()) return files;

  const int width = index_bits(shape.cipher.n);
  Words orders(shape.cipher.n * width);
  for (const auto& order : tables->order) {
    pack_fields(orders.append(), order.data(), order.size(), width);
  }
  files.push_back({"TailFile", "tail.hex", rom_words(tables->tail, shape.passes)});
  files.push_back({"LastFile", "last.hex", rom_words(tables->last, 1)});
  files.push_back({"OrderFile", "order.hex", std::move(orders)});
  return files;
}

std::vector<std::string> layer_sources() {
  return RtlFiles()
      .shared({"pkg", "and_xor3", "xor6", "xor_tree", "async_rom"})
      .modules("models/picnic/lowmc/rtl/lowmc_",
               {"network", "block_rom", "product", "matrix", "selection", "layer"})
      .list();
}

}  // namespace pqcsim::picnic::lowmc

#include "models/less/core/column_sorter.hpp"

namespace pqcsim::less::core {

ColumnSorter::ColumnSorter(const sc_core::sc_module_name& name, const Shape& shape,
                           const Transposer& transposer)
    : Worker(name, shape),
      transposer_(transposer),
      inverses_(PrimeField(shape.q).inverses()),
      columns_(shape.m * shape.k),
      order_in_(shape.m),
      order_out_(shape.m),
      rows_(shape.k * shape.m),
      information_sets_(shape.batches(Op::Sign) * shape.n) {}

void ColumnSorter::begin() {
  kept_ = 0;
  run_ = 1;
  if (order_.kind == Order::kSortColumns && shape_.m == 1) finish();
}

void ColumnSorter::work() {
  if (order_.kind == Order::kMinimise) return minimise();
  order_.kind == Order::kSortColumns ? merge() : restore();
}

void ColumnSorter::minimise() {
  if (stage_ == 0) {
    information_sets_[order_.index * shape_.n + outer_] = transposer_.is_pivot(outer_);
    factor_ = 0;
    // A faulty response may lower the rank; the columns beyond m are then dropped.
    if (!transposer_.is_pivot(outer_) && kept_ < shape_.m) stage_ = 1;
  } else {
    for (int row = inner_; row < std::min(inner_ + shape_.path_width, shape_.k); ++row) {
      const int entry = transposer_.entry(row, outer_);
      if (factor_ == 0) factor_ = inverses_[entry];
      columns_[kept_ * shape_.k + row] = entry * factor_ % shape_.q;
    }
    if (!wraps(inner_, shape_.k, shape_.path_width)) return;
    order_in_[kept_] = kept_;
    ++kept_;
    stage_ = 0;
  }
  if (stage_ == 0 && wraps(outer_, shape_.n)) finish();
}

void ColumnSorter::start_runs() {
  left_ = outer_;
  right_ = left_end_ = std::min(left_ + run_, shape_.m);
  right_end_ = std::min(right_ + run_, shape_.m);
}

void ColumnSorter::merge() {
  // One cycle fetches the two heads' indices; then they are compared, `sorter_width` entries a
  // cycle.
  if (stage_ == 0) {
    if (outer_ % (2 * run_) == 0) start_runs();
    comparison_ = left_ == left_end_ ? 1 : right_ == right_end_ ? -1 : 0;
    stage_ = 1;
    return;
  }
  const int end = std::min(inner_ + shape_.sorter_width, shape_.k);
  for (int row = inner_; row < end && comparison_ == 0; ++row) {
    comparison_ = column(order_in_[left_])[row] - column(order_in_[right_])[row];
  }
  if (!wraps(inner_, shape_.k, shape_.sorter_width)) return;
  order_out_[outer_] = order_in_[comparison_ > 0 ? right_++ : left_++];
  stage_ = 0;
  if (!wraps(outer_, shape_.m)) return;
  order_in_.swap(order_out_);
  run_ *= 2;
  if (run_ >= shape_.m) finish();
}

void ColumnSorter::restore() {
  for (int row = inner_; row < std::min(inner_ + shape_.path_width, shape_.k); ++row) {
    rows_[row * shape_.m + outer_] = column(order_in_[outer_])[row];
  }
  if (wraps(inner_, shape_.k, shape_.path_width) && wraps(outer_, shape_.m)) finish();
}

}  // namespace pqcsim::less::core

#include "models/less/rref/controller.hpp"

namespace pqcsim::less::rref {

Controller::Controller(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name), shape_(shape), tokens_(shape.keep_stage), pivots_(shape.k) {}

void Controller::reset_registers() {
  q_ = {};
  tokens_.fill({});
}

void Controller::evaluate(const ColumnMemory& memory, const PivotSearch::Best& best,
                          bool input_valid, bool output_ready) {
  d_ = q_;
  d_.finishes_swap = takes_pivot_ = false;
  tokens_.input() = loaded_ = {};
  // The table has one write port, so an exchange writes its second entry a cycle after its first.
  request_ = {false, 0, q_.finishes_swap, q_.iteration, q_.pivot_base};
  switch (q_.state) {
    case State::Load:
      return load(input_valid);
    case State::Scale:
      return scale(memory, best);
    case State::Eliminate:
      return eliminate(memory);
    case State::Drain:
      phase_ = kDrain;
      if (drains_now()) d_.state = State::Unload;
      d_.row = d_.beat = 0;
      return;
    case State::Unload:
      return unload(memory, output_ready);
  }
}

bool Controller::advance(int beat) {
  const bool ends_row = q_.step + 1 == shape_.beats;
  d_.step = ends_row ? 0 : q_.step + 1;
  d_.beat = beat + 1 == shape_.beats ? 0 : beat + 1;
  return ends_row;
}

void Controller::issue(const Token& token) {
  tokens_.input() = token;
  request_.read = true;
  request_.read_address = token.base + token.beat;
}

void Controller::load(bool input_valid) {
  phase_ = kLoad;
  if (!input_valid) return;
  const bool ends_row = advance(q_.beat);
  const bool ends_matrix = ends_row && q_.row + 1 == shape_.k;
  loaded_ = {Token::kLoad, false, true, ends_matrix, q_.row, q_.load_base, q_.beat};
  request_ = {false, 0, true, q_.row, q_.load_base};
  if (!ends_row) return;
  d_.row = row_after(q_.row);
  d_.load_base = ends_matrix ? 0 : q_.load_base + shape_.beats;
  d_.iteration = 0;
  if (ends_matrix) d_.state = State::Scale;
}

void Controller::scale(const ColumnMemory& memory, const PivotSearch::Best& best) {
  const bool starts = q_.step == 0;
  if (starts && !best.ready) {
    phase_ = q_.iteration == 0 ? kFirstPivot : kSearchWait;
    return;
  }
  phase_ = kScale;
  if (starts) {
    // With no pivot left the remaining rows are zero, and the iteration changes nothing.
    const int own_base = memory.translate(q_.iteration);
    takes_pivot_ = d_.finishes_swap = true;
    taken_ = best.pivot.found ? best.pivot : Pivot{};
    d_.column = taken_.column;
    d_.pivot_base = best.pivot.found ? best.base : own_base;
    request_ = {false, 0, best.pivot.found, best.row, own_base};
  }
  // A row starts at the pivot's word and wraps round, so its factor is known from the start.
  const int beat = starts ? d_.column.beat : q_.beat;
  issue({Token::kScale, starts, false, false, q_.iteration, d_.pivot_base, beat});
  if (!advance(beat)) return;
  d_.row = row_after(q_.iteration);
  d_.state = shape_.k == 1 ? State::Drain : State::Eliminate;
}

bool Controller::pivot_row_is_late() const {
  for (int stage = 1; stage < shape_.depth; ++stage) {
    if (tokens_[stage].kind == Token::kScale && tokens_[stage].first) return true;
  }
  return false;
}

void Controller::eliminate(const ColumnMemory& memory) {
  if (pivot_row_is_late()) {
    phase_ = kMultiplierWait;
    return;
  }
  phase_ = kEliminate;
  const bool ends_row = advance(q_.beat);
  const bool search = q_.row > q_.iteration;
  const bool last = ends_row && q_.row + 1 == shape_.k;
  issue({Token::kEliminate, q_.step == 0, search, last, q_.row, memory.translate(q_.row), q_.beat});
  if (!ends_row) return;
  d_.row = row_after(q_.row);
  if (d_.row != q_.iteration) return;
  d_.iteration = row_after(q_.iteration);
  d_.state = d_.iteration == 0 ? State::Drain : State::Scale;
}

bool Controller::drains_now() const {
  for (int stage = 1; stage < shape_.keep_stage; ++stage) {
    if (tokens_[stage].kind != Token::kNone) return false;
  }
  return true;
}

void Controller::unload(const ColumnMemory& memory, bool output_ready) {
  phase_ = kUnload;
  if (q_.output_valid && !output_ready) return;
  if (q_.output_last) {
    d_.output_valid = d_.output_last = false;
    d_.state = State::Load;
    return;
  }
  request_.read = d_.output_valid = true;
  request_.read_address = memory.translate(q_.row) + q_.beat;
  if (!advance(q_.beat)) return;
  d_.row = row_after(q_.row);
  d_.output_last = d_.row == 0;
}

void Controller::commit() {
  if (phase_ == kUnload && request_.read) output_pivot_ = pivots_[q_.row];
  if (takes_pivot_) pivots_[q_.iteration] = taken_;
  tokens_.shift();
  // A loaded word needs no product, so it joins the pipeline at the subtractor.
  if (loaded_.kind != Token::kNone) tokens_[shape_.subtract_stage] = loaded_;
  q_ = d_;
  count_busy(request_.read || loaded_.kind != Token::kNone);
}

void Controller::probe(Probes& probes) const {
  probes.add("state_q", q_.state, 3);
  probes.add("iteration_q", q_.iteration, shape_.row_bits);
  probes.add("row_q", q_.row, shape_.row_bits);
  probes.add("beat_q", q_.beat, shape_.beat_bits);
  probes.add("pivot_beat_q", q_.column.beat, shape_.beat_bits);
  probes.add("pivot_lane_q", q_.column.lane, shape_.lane_bits);
  probes.add("read", request_.read);
  probes.add("read_address", request_.read_address, shape_.address_bits);
  probes.add("take_pivot", takes_pivot_);
}

}  // namespace pqcsim::less::rref

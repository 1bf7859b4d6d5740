#include "models/rainbow/lss/top.hpp"

namespace pqcsim::rainbow::lss {

void pack_solution(const SolverShape& shape, const Element* solution,
                   const std::vector<int>& pivot_rows, Limb* word) {
  pack_fields(word, solution, shape.n, shape.bits);
  for (int j = 0; j < shape.n; ++j) {
    put_bits(word, shape.row_bits + j * shape.row_index_bits, shape.row_index_bits, pivot_rows[j]);
  }
  put_bits(word, result_bits(shape) - 1, 1, 1);
}

LssTop::LssTop(const sc_core::sc_module_name& name, const SolverShape& shape)
    : Top(name),
      shape_(shape),
      controller_("controller", shape),
      solver_(shape),
      aux_(shape.rows, shape.columns),
      row_(shape.columns),
      result_word_(limbs_for(result_bits(shape))) {}

void LssTop::evaluate(Domains /*domains*/) {
  const Controller::State state = controller_.state();
  solver_.evaluate(state == Controller::kSolve);
  pins.phase = state;
  pins.in[0].ready = state == Controller::kLoad || state == Controller::kLoadAux;
  Stream& result = pins.out[0];
  result.valid = state == Controller::kUnload;
  result.last = controller_.result_last();
  result.data = result_word_.data();
  if (!result.valid) return;
  std::fill(result_word_.begin(), result_word_.end(), 0);
  if (controller_.multiplies()) {
    pack_fields(result_word_.data(), solver_.row(controller_.row()), shape_.columns, shape_.bits);
  } else if (solver_.valid()) {
    solver_.read_solution(row_.data());
    pack_solution(shape_, row_.data(), solver_.pi_seq(), result_word_.data());
  }
}

void LssTop::commit(Domains /*domains*/) {
  const Controller::State state = controller_.state();
  const Stream& matrix = pins.in[0];
  Solver::Command command;
  command.solve = state == Controller::kSolve;
  command.row_index = controller_.row();
  if (state == Controller::kMultiply) command.store = &aux_;
  if (matrix.fires()) {
    const bool is_aux = state == Controller::kLoadAux;
    Element* const row = is_aux ? aux_[controller_.slot()] : row_.data();
    unpack_fields(row, matrix.data, shape_.columns, shape_.bits);
    if (!is_aux) command.load = row;
  }
  controller_.commit(matrix, pins.out[0], solver_.on_last_step());
  solver_.commit(command);
}

}  // namespace pqcsim::rainbow::lss

#include "models/rainbow/lss/solver.hpp"

namespace pqcsim::rainbow {

Solver::Solver(const SolverShape& shape)
    : memory_("matrix_memory", shape),
      pivot_calc_("pivot_calc", shape),
      normaliser_("normaliser", shape),
      array_("pe_array", shape) {}

void Solver::read_solution(Element* solution) const {
  const int right_side = memory_.matrix().rows();
  for (const int pivot_row : pi_seq()) *solution++ = row(pivot_row)[right_side];
}

void Solver::evaluate(bool solve) {
  if (!solve) return;
  pivot_calc_.evaluate(memory_.matrix());
  if (pivot_calc_.found()) normaliser_.evaluate(row(pivot_calc_.pi()), pivot_calc_.pj());
}

void Solver::commit(const Command& command) {
  // Without a pivot the matrix is undefined from here on, so it may as well stay.
  if (command.solve && pivot_calc_.found()) {
    array_.eliminate(memory_.matrix(), pivot_calc_.pj(), pivot_calc_.pi(),
                     normaliser_.normalised());
  }
  if (command.store != nullptr) array_.store_products(memory_.matrix(), *command.store);
  const bool ends_pass = command.solve || command.store != nullptr;
  memory_.commit(command.load, command.row_index, ends_pass);
  pivot_calc_.commit(command.solve, command.solve && array_.last_pass());
  normaliser_.commit(command.solve);
  array_.commit(ends_pass, command.multiply);
}

}  // namespace pqcsim::rainbow

#pragma once

#include <vector>

#include "models/rainbow/lss/controller.hpp"
#include "models/rainbow/lss/solver.hpp"

namespace pqcsim::rainbow::lss {

/// A result word is {valid, pivot rows, a row of elements}.
inline int result_bits(const SolverShape& shape) {
  return 1 + shape.n * shape.row_index_bits + shape.row_bits;
}

/// ORs the answer for a system that is not singular into `word`.
void pack_solution(const SolverShape& shape, const Element* solution,
                   const std::vector<int>& pivot_rows, Limb* word);

class LssTop final : public Top {
 public:
  LssTop(const sc_core::sc_module_name& name, const SolverShape& shape);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  const SolverShape shape_;
  Controller controller_;
  Solver solver_;
  FieldMatrix aux_;
  Elements row_;
  std::vector<Limb> result_word_;
};

}  // namespace pqcsim::rainbow::lss

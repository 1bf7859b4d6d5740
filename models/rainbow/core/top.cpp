#include "models/rainbow/core/top.hpp"

namespace pqcsim::rainbow::core {

CoreTop::CoreTop(const sc_core::sc_module_name& name, const Shape& shape)
    : Top(name),
      pre_processor_("pre_processor", shape),
      controller_("controller", shape),
      key_memory_("key_memory", shape),
      scheduler_("scheduler", shape),
      solver_(shape.solver),
      poly_c_("poly_c", shape),
      post_processor_("post_processor", shape),
      products_(shape.lanes) {}

void CoreTop::evaluate(Domains /*domains*/) {
  const State state = controller_.step().state;
  pre_processor_.evaluate(pins.in[kPdi], pins.in[kSdi], state == State::Idle);
  pins.in[kRdi].ready = controller_.takes_vinegar(pre_processor_.verifies());
  solver_.evaluate(state == State::Solve);
  post_processor_.evaluate(controller_, pre_processor_, poly_c_, pins.out[0]);
  pins.phase = controller_.phase(pre_processor_.loads_key());
}

void CoreTop::commit(Domains /*domains*/) {
  const Step step = controller_.step();
  const Stream& rdi = pins.in[kRdi];
  const Stream& output = pins.out[0];
  if (step.multiplies()) {
    solver_.bank().multiply(products_.data(), scheduler_.mat(step, key_memory_.line()),
                            scheduler_.aux(step), products_.size());
  }
  Solver::Command command;
  command.solve = step.state == State::Solve;
  command.multiply = step.multiplies();
  command.load = poly_c_.matrix_row();
  command.row_index = poly_c_.matrix_row_index();

  // Lines are not copied between units, so each unit takes its edge before those it reads.
  controller_.commit({pre_processor_, rdi, key_memory_.holds_key(pre_processor_.verifies()),
                      solver_.on_last_step(), solver_.valid(), output.fires() && output.last});
  scheduler_.commit(step, controller_.step(), {pre_processor_, key_memory_, solver_, rdi},
                    products_.data());
  solver_.commit(command);
  poly_c_.commit(step, products_);
  key_memory_.commit(pre_processor_.wires(), step.state == State::Fetch, step.uses_key_line());
  pre_processor_.commit();
  post_processor_.commit(output);
}

}  // namespace pqcsim::rainbow::core

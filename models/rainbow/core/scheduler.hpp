#pragma once

#include "models/rainbow/core/controller.hpp"
#include "models/rainbow/core/key_memory.hpp"
#include "models/rainbow/core/ring.hpp"
#include "models/rainbow/lss/solver.hpp"

namespace pqcsim::rainbow::core {

/// Holds the variables and gives the multiplier bank its two operands for each line; see
/// rainbow_scheduler.sv. There every block has its own rings. Only those of the block at hand are
/// ever read, so one pair stands for them all.
class Scheduler final : public Unit {
 public:
  struct Sources {
    const PreProcessor& pre_processor;
    const KeyMemory& key_memory;
    const Solver& solver;
    const Stream& rdi;
  };

  Scheduler(const sc_core::sc_module_name& name, const Shape& shape);

  const Element* mat(const Step& step, const Element* key_line) const {
    return step.state == State::Products ? long_ring_.line() : key_line;
  }
  const Element* aux(const Step& step);

  /// `products` is the bank's output in `step`, and `next` the step after the edge.
  void commit(const Step& step, const Step& next, const Sources& sources, const Element* products);
  void reset_registers() override {}
  void probe(Probes& probes) const override;

 private:
  void copy_offset(const KeyMemory& key_memory, int first_line, Elements& offset) const;
  void load_rings(Block block, const PreProcessor& pre_processor);

  const Shape shape_;
  Elements x_;  ///< the vinegar, then each layer's oil
  Elements offset1_;
  Elements offset2_;
  Ring short_ring_;
  Ring long_ring_;
  Elements monomials_;
  Elements values_;
  Elements masked_line_;
};

}  // namespace pqcsim::rainbow::core

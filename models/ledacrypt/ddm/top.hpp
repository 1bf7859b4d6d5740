#pragma once

#include <deque>
#include <string>

#include "models/ledacrypt/ddm/product_memory.hpp"
#include "models/ledacrypt/ddm/reduction.hpp"

namespace pqcsim::ledacrypt::ddm {

template <class Word>
class DdmTop final : public Top {
 public:
  DdmTop(const sc_core::sc_module_name& name, const Shape& shape)
      : Top(name),
        shape_(shape),
        controller_("controller", shape_),
        a_("operand_memory_a", shape_),
        b_("operand_memory_b", shape_),
        products_("product_memory", shape_),
        reduction_("reduction", shape_) {
    for (int unit = 0; unit < shape.units; ++unit) {
      units_.emplace_back(("schoolbook_" + std::to_string(unit)).c_str(), shape_, unit);
    }
  }

  void evaluate(Domains /*domains*/) override {
    controller_.evaluate(pins);
    if (pins.out[0].valid) output_ = reduction_.result(pins.out[0].last);
    pins.out[0].data = limbs_of(output_);
  }

  /// Each unit takes its edge before the units that it reads.
  void commit(Domains /*domains*/) override {
    using State = Controller::State;
    const Controller::Registers& control = controller_.registers();
    const Limb* input = controller_.loads() ? pins.in[kDenseStream].data : nullptr;
    const bool multiplies = control.state == State::Products;
    reduction_.commit(controller_, products_.whole());
    products_.commit(control.state == State::Reduce, control.place.offset, control.folds[0],
                     control.slots[2], units_);
    for (Schoolbook<Word>& unit : units_) unit.commit(control.slots, a_, b_);
    a_.commit(multiplies, control.i, control.second ? nullptr : input, control.place);
    b_.commit(multiplies, control.j, control.second ? input : nullptr, control.place);
    controller_.commit();
  }

 private:
  const Shape shape_;
  Controller controller_;
  OperandMemory<Word> a_, b_;
  ProductMemory<Word> products_;
  Reduction<Word> reduction_;
  std::deque<Schoolbook<Word>> units_;
  Word output_{};
};

}  // namespace pqcsim::ledacrypt::ddm

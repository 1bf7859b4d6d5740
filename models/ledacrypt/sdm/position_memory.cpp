#include "models/ledacrypt/sdm/position_memory.hpp"

namespace pqcsim::ledacrypt::sdm {

PositionMemory::PositionMemory(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name), shape_(shape), banks_(shape.cores, Ram<int>(std::max(1, shape.rounds))) {}

void PositionMemory::commit(const Controller& controller, const Limb* input) {
  if (controller.fetches()) {
    for (Ram<int>& bank : banks_) bank.read(controller.round());
  }
  if (controller.stores_position()) banks_[controller.bank()].write(controller.round(), *input);
  count_busy(controller.fetches() || controller.stores_position());
}

void PositionMemory::probe(Probes& probes) const {
  for (int core = 0; core < shape_.cores; ++core) {
    probes.add("position_" + std::to_string(core), banks_[core].read_data(), shape_.position_bits);
  }
}

}  // namespace pqcsim::ledacrypt::sdm

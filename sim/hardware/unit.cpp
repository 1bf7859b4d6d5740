#include "sim/hardware/unit.hpp"

namespace pqcsim {
namespace {

void collect_units(const sc_core::sc_object& parent, std::vector<Unit*>& units) {
  for (sc_core::sc_object* child : parent.get_child_objects()) {
    if (auto* unit = dynamic_cast<Unit*>(child)) units.push_back(unit);
    collect_units(*child, units);
  }
}

}  // namespace

void Top::reset() {
  for (Unit* unit : units()) unit->reset_registers();
}

std::vector<Unit*> Top::units() const {
  std::vector<Unit*> found;
  collect_units(*this, found);
  return found;
}

}  // namespace pqcsim

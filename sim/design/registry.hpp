#pragma once

#include <map>
#include <memory>
#include <string>

#include "sim/design/design.hpp"

namespace pqcsim {

struct Registered {
  std::unique_ptr<const Design> design;
  Declaration declaration;
};

void register_design(std::unique_ptr<const Design> design);
const std::map<std::string, Registered>& registered_designs();
/// Throws an InputError with the nearest name if there is no such design.
const Registered& find_design(const std::string& name);
Json describe(const Declaration& declaration);

/// Define one at namespace scope to register a design when its library is loaded.
template <class DesignType>
struct Registration {
  Registration() { register_design(std::make_unique<DesignType>()); }
};

}  // namespace pqcsim

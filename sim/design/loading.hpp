#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/design/design.hpp"

// What the loader of plug-ins needs of the registry.
namespace pqcsim {

/// The designs that register while `load` runs. They are handed over, and not registered.
std::vector<std::unique_ptr<const Design>> hold_registrations(const std::function<void()>& load);
/// Throws unless the declaration can be registered after designs of these further names.
void check_declaration(const Declaration& declaration, const std::vector<std::string>& taken);

}  // namespace pqcsim

#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace pqcsim {

/// A parameter or operand that cannot be used. The message names the field and what is allowed.
struct InputError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// The simulated hardware stalled or broke its protocol.
struct SimulationError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The parts, printed one after another.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

std::string join(const std::vector<std::string>& names);

/// An error for a name that is not in `allowed`, with the nearest one that is.
InputError unknown_name(const std::string& field, const std::string& what, const std::string& name,
                        const std::vector<std::string>& allowed);

}  // namespace pqcsim

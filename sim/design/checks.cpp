#include "sim/design/checks.hpp"

#include "sim/design/error.hpp"
#include "sim/math/bits.hpp"

namespace pqcsim {

void require_power_of_two(const Params& params, const std::string& name) {
  const std::int64_t above = std::int64_t{1} << ceil_log2(params[name]);
  if (above == params[name]) return;
  throw InputError(text("params.", name, ": must be a power of two, got ", params[name],
                        ". The nearest are ", above / 2, " and ", above));
}

void require_up_to(const Params& params, const std::string& name, std::int64_t least,
                   const std::string& bound) {
  if (params[name] <= params[bound]) return;
  throw InputError(text("params.", name, ": must be from ", least, " to ", bound, " = ",
                        params[bound], ", got ", params[name]));
}

}  // namespace pqcsim

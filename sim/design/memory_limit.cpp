#include "sim/design/memory_limit.hpp"

#include <cmath>

#include "sim/design/error.hpp"

namespace pqcsim {

void require_memory(double bytes, const std::string& what, const Params& params,
                    const std::vector<std::string>& names) {
  constexpr double kGibibyte = 1 << 30;
  constexpr double kMostGibibytes = 4;
  if (bytes <= kMostGibibytes * kGibibyte) return;
  std::vector<std::string> settings;
  settings.reserve(names.size());
  for (const std::string& name : names) settings.push_back(text(name, " = ", params[name]));
  throw InputError(text("params: with ", join(settings), ", ", what, " would take about ",
                        std::ceil(10 * bytes / kGibibyte) / 10, " GiB of memory. Allowed: up to ",
                        kMostGibibytes, " GiB. Lower one of them, or use the analytic level"));
}

}  // namespace pqcsim

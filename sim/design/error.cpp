#include "sim/design/error.hpp"

#include <algorithm>
#include <numeric>

namespace pqcsim {
namespace {

std::size_t edit_distance(const std::string& from, const std::string& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t substituted = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({substituted, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string join(const std::vector<std::string>& names) {
  std::string joined;
  for (const auto& name : names) joined += (joined.empty() ? "" : ", ") + name;
  return joined;
}

InputError unknown_name(const std::string& field, const std::string& what, const std::string& name,
                        const std::vector<std::string>& allowed) {
  std::string hint;
  std::size_t nearest = name.size() / 2 + 1;
  for (const auto& candidate : allowed) {
    const bool is_part = name.size() > 2 && candidate.find(name) != std::string::npos;
    const std::size_t distance = is_part ? 1 : edit_distance(name, candidate);
    if (distance < nearest) {
      nearest = distance;
      hint = text(" Did you mean '", candidate, "'?");
    }
  }
  return InputError{
      text(field, ": unknown ", what, " '", name, "'.", hint, " Allowed: ", join(allowed))};
}

}  // namespace pqcsim

#include "sim/design/rtl_files.hpp"

#include <algorithm>

namespace pqcsim {

RtlFiles& RtlFiles::add(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    if (std::count(files_.begin(), files_.end(), file) == 0) files_.push_back(file);
  }
  return *this;
}

RtlFiles& RtlFiles::modules(const std::string& prefix, Names names) {
  for (const char* name : names) add({prefix + name + ".sv"});
  return *this;
}

}  // namespace pqcsim

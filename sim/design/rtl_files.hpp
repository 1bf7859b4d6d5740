#pragma once

#include <initializer_list>
#include <string>
#include <vector>

namespace pqcsim {

/// Collects `RtlSources::files` in compile order. A file that is listed already keeps its place.
class RtlFiles {
 public:
  using Names = std::initializer_list<const char*>;

  RtlFiles& add(const std::vector<std::string>& files);
  /// PREFIXNAME.sv for each name.
  RtlFiles& modules(const std::string& prefix, Names names);
  /// sim/rtl/pqc_NAME.sv for each name.
  RtlFiles& shared(Names names) { return modules("sim/rtl/pqc_", names); }

  std::vector<std::string> list() const { return files_; }

 private:
  std::vector<std::string> files_;
};

}  // namespace pqcsim

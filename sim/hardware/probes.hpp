#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "sim/math/bits.hpp"

namespace pqcsim {

/// The signals of one unit that a trace shows. They are read only while tracing.
class Probes {
 public:
  /// ORs the signal's value into zeroed limbs.
  using Reader = std::function<void(Limb*)>;
  struct Probe {
    std::string name;
    int width;
    Reader read;
  };

  /// A register or wire of up to 64 bits. `value` must outlive the run.
  template <class T>
  void add(const std::string& name, const T& value, int width = 1) {
    add_wide(name, width,
             [&value, width](Limb* out) { *out = static_cast<Limb>(value) & low_mask(width); });
  }
  template <class T>
  void add(const std::string& name, const T&& temporary, int width = 1) = delete;

  void add_wide(std::string name, int width, Reader read) {
    probes_.push_back({std::move(name), width, std::move(read)});
  }
  const std::vector<Probe>& all() const { return probes_; }

 private:
  std::vector<Probe> probes_;
};

}  // namespace pqcsim

#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "sim/run/driver.hpp"

namespace pqcsim {

/// The Verilator model in the shared library at `path`. Verilator's runtime has global state, so
/// this holds a lock.
class RtlModel {
 public:
  explicit RtlModel(const std::string& path);
  Hardware& hardware() const { return *hardware_; }

 private:
  std::lock_guard<std::mutex> lock_;
  std::unique_ptr<Hardware> hardware_;
};

Outcome run_rtl_level(const std::string& path, const Script& script);
/// Plays the scripts in turn against one instance of the model.
std::vector<Outcome> run_rtl_level(const std::string& path, const std::vector<Script>& scripts);

}  // namespace pqcsim

#pragma once

#include "models/glp/core/shape.hpp"
#include "sim/hardware/unit.hpp"

namespace pqcsim::glp::core {

/// glp_mover: the addresses for moving an entry from one memory to another, n + 1 cycles in all.
class Mover final : public Unit {
 public:
  Mover(const sc_core::sc_module_name& name, int n) : Unit(name), n_(n) {}

  bool idle() const { return !reads_ && !writes_; }
  bool reads() const { return reads_; }
  int read_index() const { return read_index_; }
  bool writes() const { return writes_; }
  int write_index() const { return write_index_; }
  bool finishes() const { return writes_ && !reads_; }

  void commit(bool start) {
    count_busy(!idle());
    writes_ = reads_;
    write_index_ = read_index_;
    if (reads_) read_index_ = (read_index_ + 1) & (n_ - 1);
    reads_ = start || read_index_ != 0;
  }
  void reset_registers() override;
  void probe(Probes& probes) const override;
  int domain() const override { return kFrontDomain; }

 private:
  const int n_;
  bool reads_ = false;
  bool writes_ = false;
  int read_index_ = 0;
  int write_index_ = 0;
};

}  // namespace pqcsim::glp::core

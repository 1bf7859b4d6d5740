#pragma once

#include "sim/hardware/unit.hpp"

namespace pqcsim {

/// pqc_stream_port: the address of a kernel's memories while it loads n words and while it sends
/// its result, whose word is the memory's read register.
class StreamPort final : public Unit {
 public:
  StreamPort(const sc_core::sc_module_name& name, int n) : Unit(name), n_(n) {}

  int index() const { return index_; }
  bool wants_word(const Stream& result) const { return !valid_ || (result.ready && !last_); }
  void drive(Stream& result, const Limb* word) const {
    result.data = word;
    result.valid = valid_;
    result.last = last_;
  }

  void commit(bool loads, bool reads, int last_index, const Stream& result);
  void reset_registers() override;
  void probe(Probes& probes) const override;

 private:
  const int n_;
  int index_ = 0;
  bool valid_ = false;
  bool last_ = false;
};

}  // namespace pqcsim

#pragma once

#include "models/lattice/ntt/butterflies.hpp"

namespace pqcsim::lattice::ntt {

/// lattice_ntt_transformer: the NTT without its streams, as a part for any design. It works in
/// place on two polynomials, a and b, and leaves its result in a.
class Transformer final : public sc_core::sc_module {
 public:
  struct Request {
    bool clear = false;  ///< back to idle, from any pass
    bool start = false;
    Transform operation = Transform::Multiply;
    bool keeps_b = false;  ///< b is as the last product left it; not for a ring with pairs
    // The port, while not running.
    bool write_a = false;
    bool write_b = false;
    bool read = false;      ///< `value` follows a cycle later
    bool spectrum = false;  ///< the index is one of a transform
    int index = 0;
    std::uint32_t a = 0;
    std::uint32_t b = 0;
  };

  Transformer(const sc_core::sc_module_name& name, const Shape& shape, int domain = 0);

  bool running() const { return sequencer_.running(); }
  Phase phase() const { return sequencer_.phase(); }
  std::uint32_t value() const { return banks_.value(); }

  /// An edge while running, without a request.
  void run();
  void commit(const Request& request);

 private:
  Sequencer sequencer_;
  Banks banks_;
  Butterflies butterflies_;
};

}  // namespace pqcsim::lattice::ntt

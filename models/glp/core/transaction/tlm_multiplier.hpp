#pragma once

#include "models/glp/core/work.hpp"
#include "sim/transaction/statistics.hpp"

namespace pqcsim::glp::core {

/// A multiplier between two transactions: the write that starts it and the read that frees it.
class TlmMultiplier final : public sc_core::sc_module {
 public:
  struct Operands {
    Job job = Job::Product;
    const Ring::Factors* a = nullptr;
    Poly y1;
    Poly y2;
  };

  TlmMultiplier(const sc_core::sc_module_name& name, const Shape& shape, const Ring& ring,
                EdgeClock clock);

  /// Ready when it is idle, or done with a first pass.
  tlm_utils::simple_target_socket<TlmMultiplier> operand_socket{"operand_socket"};
  /// Ready when it has a result to give.
  tlm_utils::simple_target_socket<TlmMultiplier> result_socket{"result_socket"};
  BusyTime busy;

 private:
  void start(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void give_result(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

  const Ring& ring_;
  const EdgeClock clock_;
  const std::uint64_t cycles_;
  const std::uint64_t cycles_with_new_a_;
  bool keeps_a_ = false;
  Entry entry_;
  bool has_result_ = false;
  Time settled_ = 0;  ///< when it is done, or idle again
  sc_core::sc_event changed_;
};

}  // namespace pqcsim::glp::core

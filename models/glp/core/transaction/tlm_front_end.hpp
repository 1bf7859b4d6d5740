#pragma once

#include <deque>

#include "models/glp/core/transaction/tlm_multiplier.hpp"

namespace pqcsim::glp::core {

/// The multipliers, with the loader and sampler that they share and the copier that they queue for.
class TlmFrontEnd final : public sc_core::sc_module {
 public:
  using Socket = tlm_utils::simple_initiator_socket<TlmFrontEnd>;

  TlmFrontEnd(const sc_core::sc_module_name& name, Network& network, const Shape& shape,
              const Ring& ring, EdgeClock clock);

  Socket mailbox_socket{"mailbox_socket"};
  Socket buffer_socket{"buffer_socket"};
  std::deque<TlmMultiplier> multipliers;
  BusyTime sampler_busy;
  BusyTime copier_busy;

 private:
  void load();
  [[noreturn]] void sample(const Ring::Factors& a, const Bytes& seed);
  void copy();

  const Shape& shape_;
  const Ring& ring_;
  const EdgeClock clock_;
  std::deque<Socket> operand_sockets_;
  std::deque<Socket> result_sockets_;
  bool is_signing_ = false;
};

}  // namespace pqcsim::glp::core

#pragma once

#include "models/glp/core/schedule.hpp"
#include "models/glp/core/work.hpp"
#include "sim/transaction/statistics.hpp"

namespace pqcsim::glp::core {

/// The receiver and the back end: takes a request, and replies to one entry after another.
class TlmBackEnd final : public sc_core::sc_module {
 public:
  using Socket = tlm_utils::simple_initiator_socket<TlmBackEnd>;

  TlmBackEnd(const sc_core::sc_module_name& name, Network& network, const Shape& shape,
             EdgeClock clock);

  /// A write returns once the request's last word is in. The engine must be idle.
  tlm_utils::simple_target_socket<TlmBackEnd> request_socket{"request_socket"};
  Socket mailbox_socket{"mailbox_socket"};
  Socket buffer_socket{"buffer_socket"};
  Socket reply_socket{"reply_socket"};
  PhaseCycles phase_cycles{};
  BusyTime busy;
  BusyTime hash_busy;
  BusyTime sparse_busy;

 private:
  void receive(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void serve();
  /// Returns whether the request is answered.
  bool attempt(const Request& request);

  const Shape& shape_;
  const EdgeClock clock_;
  Responder responder_;
  std::optional<Request> request_;
  sc_core::sc_event requested_;
};

}  // namespace pqcsim::glp::core

#pragma once

#include <bitset>
#include <functional>

#include "models/glp/core/transaction/tlm_back_end.hpp"
#include "models/glp/core/transaction/tlm_front_end.hpp"
#include "sim/transaction/tlm_async_fifo.hpp"

namespace pqcsim::glp::core {

struct TlmEngine final : sc_core::sc_module {
  TlmEngine(const sc_core::sc_module_name& name, Network& network, const Shape& shape,
            const Ring& ring, EdgeClock back_clock, EdgeClock front_clock);

  TlmBackEnd back_end;
  TlmAsyncFifo<Order> mailbox;
  TlmFrontEnd front_end;
  TlmAsyncFifo<Entry> buffer;
};

/// The engines and the two ports that they share. The host is a thread that the user spawns.
class TlmCore final : public Network {
 public:
  TlmCore(const sc_core::sc_module_name& name, const Task& task);

  /// Holds the request port until the request's last word is in.
  void send(Request& request);

  const Shape shape;
  const Ring ring;
  const EdgeClock clock;
  std::deque<TlmEngine> engines;
  /// Called in the cycle after a reply's last word.
  std::function<void(const Reply&)> on_reply;
  BusyTime request_port_busy;
  BusyTime reply_port_busy;

 private:
  SC_HAS_PROCESS(TlmCore);
  /// Runs a delta cycle late, when every engine that asks in this cycle has asked.
  void arbitrate();
  void pass_reply(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

  std::deque<tlm_utils::simple_initiator_socket<TlmCore>> request_sockets_;
  std::deque<tlm_utils::simple_target_socket<TlmCore>> reply_sockets_;
  int owner_ = 0;                             ///< of the reply port
  std::bitset<Shape::kMostEngines> waiting_;  ///< the engines that want it or are using it
  bool is_granted_ = false;
  bool changes_hands_ = false;
  sc_core::sc_event contested_;
  sc_core::sc_event granted_;
};

}  // namespace pqcsim::glp::core

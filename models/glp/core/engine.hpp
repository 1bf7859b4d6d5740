#pragma once

#include "models/glp/core/back_end.hpp"
#include "models/glp/core/front_end.hpp"

namespace pqcsim::glp::core {

/// glp_engine: the two clock domains and the two FIFOs between them.
class Engine final : public sc_core::sc_module {
 public:
  Engine(const sc_core::sc_module_name& name, const Shape& shape);

  const BackEnd& back_end() const { return back_end_; }
  bool request_ready() const { return receiver_.ready(back_end_.phase() == kLoad, mailbox_); }

  /// `request` is the word that crosses at this edge, if any.
  void commit(Domains domains, const Limb* request, bool reply_ready);

 private:
  Receiver receiver_;
  Fifo mailbox_;
  FrontEnd front_end_;
  Fifo buffer_;
  BackEnd back_end_;
};

}  // namespace pqcsim::glp::core

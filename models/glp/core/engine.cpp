#include "models/glp/core/engine.hpp"

namespace pqcsim::glp::core {

Engine::Engine(const sc_core::sc_module_name& name, const Shape& shape)
    : sc_module(name),
      receiver_("receiver", shape),
      mailbox_("mailbox", 1, shape.scheme.n, kBackDomain),
      front_end_("front_end", shape),
      buffer_("buffer", shape.buffer_depth, shape.scheme.n, kFrontDomain),
      back_end_("back_end", shape, receiver_) {}

void Engine::commit(Domains domains, const Limb* request, bool reply_ready) {
  Fifo::Access mailbox_write;
  Fifo::Access mailbox_read;
  Fifo::Access buffer_write;
  Fifo::Access buffer_read;
  if ((domains >> kFrontDomain & 1) != 0) {
    front_end_.commit(mailbox_, buffer_, receiver_.seed(), mailbox_read, buffer_write);
  }
  if ((domains >> kBackDomain & 1) != 0) {
    mailbox_write.has_edge = buffer_read.has_edge = true;
    if (request != nullptr) {
      back_end_.take_word(request);
      receiver_.commit(request, back_end_.digest(), mailbox_write);
    } else {
      back_end_.commit(buffer_, reply_ready, buffer_read);
    }
  }
  mailbox_.commit(mailbox_write, mailbox_read);
  buffer_.commit(buffer_write, buffer_read);
}

}  // namespace pqcsim::glp::core

#include "models/glp/core/transaction/tlm_front_end.hpp"

#include "models/glp/core/schedule.hpp"
#include "models/glp/sampling.hpp"

namespace pqcsim::glp::core {

TlmFrontEnd::TlmFrontEnd(const sc_core::sc_module_name& name, Network& network, const Shape& shape,
                         const Ring& ring, EdgeClock clock)
    : sc_module(name), shape_(shape), ring_(ring), clock_(clock) {
  for (int index = 0; index < shape.multipliers; ++index) {
    const std::string suffix = "_" + std::to_string(index);
    TlmMultiplier& multiplier =
        multipliers.emplace_back(("multiplier" + suffix).c_str(), shape, ring, clock);
    operand_sockets_.emplace_back(("operands" + suffix).c_str()).bind(multiplier.operand_socket);
    result_sockets_.emplace_back(("result" + suffix).c_str()).bind(multiplier.result_socket);
  }
  network.spawn([this] { load(); });
  network.spawn([this] { copy(); });
}

void TlmFrontEnd::load() {
  for (Order order;; clock_.wait_cycles(1)) {
    await_ready(mailbox_socket);
    await_ready(operand_sockets_[0]);
    clock_.wait_cycles(move_cycles(shape_));
    transport(mailbox_socket, tlm::TLM_READ_COMMAND, order);
    const Ring::Factors a = ring_.prepare(order.operands.r);
    if (order.job == Job::Candidates) sample(a, order.seed);
    TlmMultiplier::Operands operands{order.job, &a, order.operands.y1, order.operands.y2};
    transport(operand_sockets_[0], tlm::TLM_WRITE_COMMAND, operands);
  }
}

void TlmFrontEnd::sample(const Ring::Factors& a, const Bytes& seed) {
  is_signing_ = true;
  MaskSource source(shape_.scheme, Bytes(seed.data(), &seed[Scheme::kSeedBytes]), counter_of(seed));
  for (int turn = 0;; turn = (turn + 1) % shape_.multipliers) {
    clock_.wait_cycles(1);
    await_ready(operand_sockets_[turn]);
    Masks masks = source.next();
    const Time filled = clock_.after(sampler_cycles(shape_, masks.draws));
    sampler_busy.until(filled);
    wait_until(filled);
    TlmMultiplier::Operands operands{Job::Candidates, &a, std::move(masks.y1), std::move(masks.y2)};
    transport(operand_sockets_[turn], tlm::TLM_WRITE_COMMAND, operands);
  }
}

void TlmFrontEnd::copy() {
  // The multipliers are emptied in the turn in which they were filled.
  for (int turn = 0;; clock_.wait_cycles(1)) {
    await_ready(result_sockets_[turn]);
    await_ready(buffer_socket);
    const Time copied = clock_.after(move_cycles(shape_));
    copier_busy.until(copied);
    wait_until(copied);
    Entry entry;
    transport(result_sockets_[turn], tlm::TLM_READ_COMMAND, entry);
    transport(buffer_socket, tlm::TLM_WRITE_COMMAND, entry);
    if (is_signing_) turn = (turn + 1) % shape_.multipliers;
  }
}

}  // namespace pqcsim::glp::core

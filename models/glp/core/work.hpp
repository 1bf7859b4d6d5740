#pragma once

#include <optional>

#include "models/glp/core/protocol.hpp"
#include "sim/design/design.hpp"

// An engine's mathematics, a whole entry at a time.
namespace pqcsim::glp::core {

/// An entry of the mailbox: `r` holds the operand a or t.
struct Order {
  Job job = Job::Product;
  Entry operands;
  Bytes seed;  ///< and the first counter, for candidates
};

/// What the receiver sends to the front end for a request.
std::vector<Order> orders_for(const Shape& shape, const Request& request);

/// The back end's mathematics. It remembers the secret key.
class Responder {
 public:
  explicit Responder(const Shape& shape) : scheme_(shape.scheme), y_bits_(shape.y_bits) {}

  void take_key(const Request& request);
  Reply respond(const Request& request, const Entry& entry) const;

 private:
  Scheme scheme_;
  int y_bits_;
  std::optional<Ternary> s1_, s2_;
};

/// Answers requests for one engine without any timing. Returns the attempts and columns.
Events answer_in_turn(const Shape& shape, const std::vector<Request>& requests, Words& replies);

}  // namespace pqcsim::glp::core

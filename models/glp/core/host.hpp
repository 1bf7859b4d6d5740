#pragma once

#include "models/glp/core/protocol.hpp"
#include "sim/design/design.hpp"

// The host's software: from operands to requests, and from replies to results.
namespace pqcsim::glp::core {

std::vector<Operation> declare_operations();
Json draw_input(const Task& task, Random& random);
std::vector<Request> make_requests(const Task& task, const Json& input);
Json read_output(const Task& task, const std::vector<Reply>& replies);
/// Adds what the host knew all along: a to a key, and the counter to each attempt.
void add_host_fields(const Task& task, const Json& input, Json& output);

}  // namespace pqcsim::glp::core

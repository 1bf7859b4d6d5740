#include "models/rainbow/core/schedule.hpp"

#include <cmath>

#include "models/rainbow/core/protocol.hpp"

namespace pqcsim::rainbow::core {

Events expected_signing(const Shape& shape) {
  double solvable = 1;
  for (int i = 1; i <= shape.o; ++i) solvable *= 1 - std::exp2(-shape.bits * i);
  const double attempts = 1 / (solvable * solvable);
  return {{"attempts", attempts},
          {"layer2_attempts", 1 / solvable},
          {"signatures", 1},
          {"spare_vinegar", kDrawnAttempts - attempts}};
}

int request_words(const Shape& shape, bool verifies) {
  return 2 + shape.words_of(shape.m) + (verifies ? 1 + shape.words_of(shape.n) : 0);
}

int reply_words(const Shape& shape, bool verifies) {
  return 2 + shape.words_of(verifies ? shape.m : shape.n);
}

Schedule sign_schedule(const Shape& shape, const Events& events) {
  const double first = events.at("attempts");
  const double second = events.at("layer2_attempts");
  const double signatures = events.at("signatures");
  const auto lines = [&](Block block) { return shape.blocks[block].lines; };
  const int solve = shape.o * shape.solver.passes;
  return {{"load_key", framed_words(shape.private_lines * shape.line_words)},
          {"command", 1 + request_words(shape, false)},
          {"fetch", first},
          {"at1", first * lines(kAffine1)},
          {"products", first * lines(kLayer1) + second * lines(kLayer2)},
          {"peval1", first * shape.o * lines(kLayer1)},
          {"combine", 2 * (first + second) + signatures},
          {"ss1", first * solve},
          {"swap_soln", first + second},
          {"peval2", second * shape.o * lines(kLayer2)},
          {"ss2", second * solve},
          {"at2", signatures * lines(kAffine2)},
          {"flush", events.at("spare_vinegar")},
          {"unload", signatures > 0 ? reply_words(shape, false) : 1}};
}

Schedule verify_schedule(const Shape& shape) {
  return {{"load_key", framed_words(shape.public_lines * shape.line_words)},
          {"command", 1 + request_words(shape, true)},
          {"fetch", 1},
          {"products", shape.blocks[kPublic].lines},
          {"peval_public", shape.public_lines},
          {"combine", 2},
          {"unload", reply_words(shape, true)}};
}

}  // namespace pqcsim::rainbow::core

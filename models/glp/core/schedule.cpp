#include "models/glp/core/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/lattice/ntt/parts.hpp"
#include "sim/design/error.hpp"
#include "sim/transaction/network.hpp"

namespace pqcsim::glp::core {
namespace {

/// A synchroniser takes two or three cycles of the receiving clock, as the edges fall.
constexpr double kCrossing = 2.5;

/// The front end's mean durations, in cycles of the back end.
struct FrontTimes {
  explicit FrontTimes(const Task& task, const Shape& shape) {
    const Scheme& scheme = shape.scheme;
    const double kept =
        std::ldexp(scheme.draw_multiples * (2.0 * scheme.k + 1), -Scheme::kDrawBits);
    const double cycle = task.clock_mhz.at(kBackDomain) / task.clock_mhz.at(kFrontDomain);
    crossing = cycle * kCrossing;
    move = cycle * (move_cycles(shape) + 1);
    sample = cycle * (sampler_cycles(shape, std::lround(2 * scheme.n / kept)) + 1);
    multiply = cycle * product_cycles(shape, false);
    first_multiply = cycle * product_cycles(shape, true);
  }

  double crossing, move, sample, multiply, first_multiply;
};

double total(const PhaseCycles& cycles) {
  return std::accumulate(cycles.begin(), cycles.end(), 0.0);
}

/// The back end's time for one attempt, its record included.
double attempt_cycles(const Task& task, const Shape& shape, double columns) {
  return total(back_end_cycles(shape, Command::SignNext, task.params["message_bytes"], 0)) +
         columns * shape.sparse.steps() + 2;
}

/// The cycles that the back end waits in all while `attempts` candidates come in their batches of
/// one for each multiplier. With `is_mean`, their number is geometric with that mean.
double signing_wait(const Task& task, const Shape& shape, const Events& events, bool is_mean) {
  constexpr double kNegligible = 1e-6;
  const FrontTimes front(task, shape);
  const double attempts = events.at("attempts");
  const double rejected_columns =
      (events.at("columns") - shape.scheme.n) / std::max(attempts - 1, kNegligible);
  const double service = attempt_cycles(task, shape, rejected_columns) - 1;
  const double loop = front.sample + front.multiply + front.move;
  const double spacing = std::max(front.sample, front.move);
  const double round = std::max(loop, shape.multipliers * spacing);
  // Only the first batch transforms a, and the sampler's next round may hide that.
  const double transform = front.first_multiply - front.multiply;
  const double late = std::max(0.0, loop + transform - round);
  const double first = front.crossing + front.move + loop + kCrossing - 1;

  double wait = 0;
  double free_at = 0;
  double chance = 1;
  for (int index = 0; is_mean ? chance > kNegligible : index < attempts; ++index) {
    const int batch = index / shape.multipliers;
    const double ready = first + (batch == 0 ? transform : late) + batch * round +
                         index % shape.multipliers * spacing;
    const double start = std::max(ready, free_at + 1);
    wait += chance * (start - free_at);
    free_at = start + service;
    if (is_mean) chance *= 1 - 1 / attempts;
  }
  return wait;
}

/// The exact `load` and `wait` of an operation that leaves nothing to chance. `words` come before
/// its first polynomial.
void time_products(const Task& task, const Shape& shape, std::uint64_t words, Schedule& schedule) {
  const EdgeClock back(task.clock_mhz.at(kBackDomain));
  const EdgeClock front(task.clock_mhz.at(kFrontDomain), kFrontResetEdges);
  const Time fill = (shape.scheme.n - 1) * back.period();
  const Time move = move_cycles(shape) * front.period();
  const Time multiply = (product_cycles(shape, true) + 1) * front.period();

  Time posted = words * back.period() + fill;
  const Time started = front.synchronised(posted) + move;
  Time done = started + multiply;
  if (first_command(task) == Command::Verify) {
    // t follows once the front end has emptied the mailbox, while the first pass runs.
    posted = back.synchronised(started) + fill;
    done = std::max(front.synchronised(posted), done) + move + multiply;
  }
  const std::uint64_t last_word = posted / back.period();
  const std::uint64_t first_seen = back.synchronised(done + move) / back.period();
  schedule["load"] = last_word + 1;
  schedule["wait"] = first_seen - last_word;
}

}  // namespace

PhaseCycles back_end_cycles(const Shape& shape, Command command, int message_bytes, int columns) {
  const Scheme& scheme = shape.scheme;
  PhaseCycles cycles{};
  cycles[kRead] = scheme.n * scheme.high_bytes;
  cycles[kRounding] = shape.high_stages + 2;
  if (command == Command::Keygen) return cycles;

  cycles[kMessage] = 1 + message_bytes;
  const std::int64_t hashed = cycles[kMessage] + cycles[kRead];
  const std::int64_t padding = kHasherShape.absorb_cycles(hashed) - hashed;
  cycles[kHash] =
      shape.hash_unit == Shape::HashUnit::Opaque
          ? shape.hash_cycles
          : padding + kHasherShape.permute_cycles(scheme.hash_bytes) + scheme.hash_bytes;
  if (command == Command::Verify) return cycles;

  cycles[kFill] = Shape::kFillCycles;
  cycles[kSparse] = columns * shape.sparse.steps();
  return cycles;
}

std::int64_t sampler_cycles(const Shape& shape, int draws) {
  const std::int64_t bytes = std::int64_t{draws} * Scheme::kDrawBits / 8;
  return 1 + kHasherShape.permute_cycles(bytes) + bytes + shape.draw_stages;
}

std::int64_t product_cycles(const Shape& shape, bool has_new_a) {
  if (!shape.has_ntt()) return shape.multiplier.cycles();
  const lattice::ntt::Cycles product(shape.ntt(), lattice::ntt::Transform::Multiply, !has_new_a);
  return product.total() + shape.scheme.n + Shape::kAddLatency;
}

Command first_command(const Task& task) {
  if (task.operation == "verify") return Command::Verify;
  if (!task.params.flag("signer")) {
    throw InputError("operation: with signer off the core can only verify, not " + task.operation +
                     ". Set signer=true, or choose the operation verify");
  }
  return task.operation == "sign" ? Command::SignWithKey : Command::Keygen;
}

Events mean_events(const Task& task) {
  if (first_command(task) != Command::SignWithKey) return {};
  const Scheme::Odds odds = Shape(task.params).scheme.odds();
  return {
      {"attempts", 1 / odds.acceptance}, {"columns", odds.columns / odds.acceptance}, {"mean", 1}};
}

Schedule estimate_schedule(const Task& task, const Events& events) {
  const Shape shape(task.params);
  const Command command = first_command(task);
  const double n = shape.scheme.n;
  const double attempts = events.empty() ? 1 : events.at("attempts");
  const PhaseCycles each = back_end_cycles(shape, command, task.params["message_bytes"], 0);

  Schedule schedule;
  for (std::size_t phase = 0; phase < each.size(); ++phase) {
    schedule[kPhaseNames[phase]] = attempts * each[phase];
  }
  schedule["sparse"] = events.empty() ? 0 : events.at("columns") * shape.sparse.steps();
  schedule["report"] = attempts;
  schedule["unload"] = command == Command::Verify ? 0 : n;
  if (command == Command::SignWithKey) {
    schedule["load"] = 1 + each[kMessage] + kSeedAndCounterBytes + n;
    schedule["wait"] = signing_wait(task, shape, events, events.count("mean") != 0);
  } else {
    const int claim = command == Command::Verify ? shape.scheme.hash_bytes : 0;
    time_products(task, shape, 1 + each[kMessage] + claim, schedule);
  }
  return schedule;
}

double estimate_interval(const Task& task) {
  const Shape shape(task.params);
  const Events events = mean_events(task);
  Schedule schedule = estimate_schedule(task, events);
  const double reply_port = schedule["report"] + schedule["unload"];
  if (first_command(task) != Command::SignWithKey) {
    double cycles = 0;
    for (const auto& phase : schedule) cycles += phase.second;
    return std::max({cycles / shape.engines, schedule["load"], reply_port});
  }
  const FrontTimes front(task, shape);
  const double attempts = events.at("attempts");
  const double loop = front.sample + front.multiply + front.move;
  const double front_end =
      attempts * std::max({loop / shape.multipliers, front.sample, front.move});
  const double request_port = 2.0 + task.params["message_bytes"];
  const double back_end = request_port + shape.scheme.n +
                          attempts * attempt_cycles(task, shape, events.at("columns") / attempts);
  return std::max({std::max(front_end, back_end) / shape.engines, request_port, reply_port});
}

}  // namespace pqcsim::glp::core

#include "models/glp/core/transaction/hosts.hpp"

#include <cmath>

#include "models/glp/core/transaction/tlm_core.hpp"
#include "sim/design/error.hpp"
#include "sim/run/context.hpp"
#include "sim/run/progress.hpp"
#include "sim/run/stopwatch.hpp"

namespace pqcsim::glp::core {
namespace {

constexpr double kPicosecondsPerSecond = 1e12;
constexpr double kMostSeconds = 4e6;  // well inside 64 bits of picoseconds

/// Hands each request to the engine that has been idle longest. Requests wait in order of arrival,
/// so the queue needs no memory: the next arrival is drawn when the one before has been sent.
class StreamHost {
 public:
  StreamHost(TlmCore& core, const Task& task, const Script& script)
      : core_(core),
        first_(read_requests(core.shape, script.inputs[0]).at(0)),
        arrival_rate_(task.params["arrival_rate"]),
        random_(script.seed),
        rate_(task.params["requests"], core.shape.engines),
        warm_up_(16 * core.shape.engines + rate_.events() / 50),
        arrivals_(core.shape.engines) {
    for (int engine = 0; engine < core.shape.engines; ++engine) idle_.push_back(engine);
    core.on_reply = [this](const Reply& reply) { take(reply); };
    core.spawn([this] { dispatch(); });
  }

  Measurement result() && { return std::move(result_); }

 private:
  void dispatch() {
    double arrival = 0;
    for (std::uint64_t number = 0;; ++number) {
      if (arrival_rate_ > 0) {
        const double uniform = std::ldexp((random_.bits() >> 11) + 1, -53);
        arrival -= std::log(uniform) * kPicosecondsPerSecond / arrival_rate_;
        wait_until(core_.clock.edge_from(std::ceil(arrival)));
      }
      while (idle_.empty()) sc_core::wait(freed_);
      Request request = make_request(number, idle_.front());
      idle_.pop_front();
      arrivals_[request.header.engine] = arrival_rate_ > 0 ? static_cast<Time>(arrival) : now();
      core_.send(request);
    }
  }

  /// Each signature is of another message, and each engine has 2^32 counters to itself.
  Request make_request(std::uint64_t number, int engine) const {
    const bool signs = first_.header.command == Command::SignWithKey;
    Request request;
    if (signs && number >= arrivals_.size()) {
      request.header = {Command::SignNext, false, engine, first_.header.message_bytes};
      request.prefix = first_.prefix;
    } else {
      request = first_;
      request.header.engine = engine;
      if (signs) set_counter(request.seed, counter_of(first_.seed) + (Limb{1} << 32) * engine);
    }
    for (std::size_t i = 1; signs && i < request.prefix.size() && number != 0; ++i, number >>= 8) {
      request.prefix[i] ^= number;
    }
    return request;
  }

  void take(const Reply& reply) {
    if (rate_.done()) return;
    attempts_ += warm_up_ == 0 ? 1 : 0;
    if (!reply.is_last) return;
    idle_.push_back(reply.engine);
    freed_.notify();
    report_progress(++answered_, expected_answers_);
    if (warm_up_ > 0) {
      if (--warm_up_ == 0) start_measuring();
      return;
    }
    latency_us_.add(1e-6 * static_cast<double>(now() - arrivals_[reply.engine]));
    bits_.add(core_.shape.scheme.signature_bits(count_escapes(reply.attempt.signature)));
    rate_.add(now());
    if (!rate_.done()) return;
    report_rate();
    report_units();
    core_.stop();
  }

  /// Calls `visit` with each unit's name, its busy time and how many such units there are.
  template <class Visit>
  void each_unit(Visit visit) {
    const Shape& shape = core_.shape;
    for (TlmEngine& engine : core_.engines) {
      visit("sampler", engine.front_end.sampler_busy, shape.engines);
      for (TlmMultiplier& multiplier : engine.front_end.multipliers) {
        visit("multipliers", multiplier.busy, shape.engines * shape.multipliers);
      }
      visit("copier", engine.front_end.copier_busy, shape.engines);
      visit("back_end", engine.back_end.busy, shape.engines);
      visit("back_end.hash", engine.back_end.hash_busy, shape.engines);
      visit("back_end.sparse_multiplier", engine.back_end.sparse_busy, shape.engines);
    }
    visit("request_port", core_.request_port_busy, 1);
    visit("reply_port", core_.reply_port_busy, 1);
  }

  void start_measuring() {
    rate_.start(now());
    each_unit([](const char* /*name*/, BusyTime& busy, int /*count*/) { busy.restart(); });
    for (TlmEngine& engine : core_.engines) engine.buffer.occupancy.restart();
  }

  void report_rate() {
    const double rate = rate_.per_second();
    const double requests = rate_.events();
    result_.ops_per_second = rate;
    result_.figures = {{"requests", requests},
                       {"ops_per_second_low", rate * (1 - rate_.relative_margin())},
                       {"ops_per_second_high", rate * (1 + rate_.relative_margin())},
                       {"relative_standard_error", rate_.relative_standard_error()},
                       {"latency_mean_us", latency_us_.mean()},
                       {"latency_p50_us", latency_us_.quantile(0.5)},
                       {"latency_p90_us", latency_us_.quantile(0.9)},
                       {"latency_p99_us", latency_us_.quantile(0.99)},
                       {"latency_max_us", latency_us_.most()}};
    if (first_.header.command != Command::SignWithKey) return;
    result_.figures.insert(result_.figures.end(), {{"acceptance_rate", requests / attempts_},
                                                   {"mean_attempts", attempts_ / requests},
                                                   {"mean_signature_bits", bits_.mean()},
                                                   {"longest_signature_bits", bits_.most()}});
  }

  void report_units() {
    std::map<std::string, double>& used = result_.unit_utilisation;
    each_unit(
        [&](const char* name, BusyTime& busy, int count) { used[name] += busy.share() / count; });
    const auto less_used = [](const auto& a, const auto& b) { return a.second < b.second; };
    result_.bottleneck = std::max_element(used.begin(), used.end(), less_used)->first;

    std::vector<double> shares(core_.shape.buffer_depth + 1);
    double mean = 0;
    for (TlmEngine& engine : core_.engines) {
      const std::vector<double> own = engine.buffer.occupancy.shares();
      for (std::size_t length = 0; length < shares.size(); ++length) {
        shares[length] += own[length] / core_.shape.engines;
        mean += length * own[length] / core_.shape.engines;
      }
    }
    result_.figures.insert(result_.figures.end(), {{"buffer_mean_entries", mean},
                                                   {"buffer_empty_share", shares.front()},
                                                   {"buffer_full_share", shares.back()}});
  }

  TlmCore& core_;
  const Request first_;
  const double arrival_rate_;
  Random random_;
  BatchedRate rate_;
  std::uint64_t warm_up_;
  const double expected_answers_ = warm_up_ + rate_.events();
  std::uint64_t answered_ = 0;
  std::vector<Time> arrivals_;  ///< of the request that each engine serves
  std::deque<int> idle_;
  sc_core::sc_event freed_;
  std::uint64_t attempts_ = 0;
  Histogram latency_us_;
  Histogram bits_;
  Measurement result_;
};

}  // namespace

Outcome play_requests(const Task& task, const Script& script) {
  constexpr double kUnluckyMeans = 20;
  const double seconds = 1e-6 * estimate_interval(task) * task.params["engines"] /
                         task.clock_mhz.at(kBackDomain) * script.reply_packets.at(0);
  if (kUnluckyMeans * seconds > kMostSeconds) {
    throw InputError(text("clock_mhz: at these clocks the operation takes about ", seconds,
                          " s, too long to simulate. Allowed: up to ", kMostSeconds / kUnluckyMeans,
                          " s"));
  }
  const Context context;
  TlmCore core("glp_core", task);
  Outcome outcome{empty_traffic(script.interface.outputs), {}};
  std::vector<Request> requests = read_requests(core.shape, script.inputs[0]);
  sc_core::sc_event answered;
  core.on_reply = [&](const Reply& reply) {
    append_reply(core.shape, reply, outcome.outputs[0]);
    if (reply.is_last) answered.notify();
  };
  core.spawn([&] {
    for (Request& request : requests) {
      core.send(request);
      sc_core::wait(answered);
    }
    core.stop();
  });
  const Stopwatch stopwatch;
  core.run();
  outcome.host_seconds = stopwatch.seconds();
  const PhaseCycles& cycles = core.engines[requests.at(0).header.engine].back_end.phase_cycles;
  outcome.phase_cycles.assign(cycles.begin(), cycles.end());
  return outcome;
}

Measurement measure_stream(const Task& task, const Script& script) {
  const double capacity = 1e6 * task.clock_mhz.at(kBackDomain) / estimate_interval(task);
  const double arrival_rate = task.params["arrival_rate"];
  const double rate = arrival_rate > 0 ? std::min(arrival_rate, capacity) : capacity;
  if ((task.params["requests"] + 40 * task.params["engines"]) / rate > kMostSeconds) {
    throw InputError(text("params.requests: at ", rate, " a second they would outlast the ",
                          kMostSeconds,
                          " s that can be simulated. Ask for fewer, or raise the rate"));
  }
  const Context context;
  TlmCore core("glp_core", task);
  StreamHost host(core, task, script);
  core.run();
  Measurement result = std::move(host).result();
  if (arrival_rate > 0.98 * capacity) {
    result.warnings.push_back(text("arrival_rate = ", task.params["arrival_rate"],
                                   " is near or above the ", std::llround(capacity),
                                   " a second that the core can serve: the queue does not settle, "
                                   "so latencies grow with the number of requests"));
  }
  return result;
}

}  // namespace pqcsim::glp::core

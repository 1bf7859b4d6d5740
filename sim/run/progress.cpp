#include "sim/run/progress.hpp"

#include <atomic>

#include "sim/run/context.hpp"
#include "sim/run/stopwatch.hpp"

namespace pqcsim {
namespace {

constexpr double kSecondsToJudge = 1;
constexpr double kLongSeconds = 15 * 60;

struct Pace {
  Stopwatch stopwatch;
  double first_share = 2;
  double last_share = 2;
  bool was_told = false;
};

std::atomic<double> share_done{0};
std::function<void(double)> long_run_handler;
thread_local Pace pace;

void judge_pace(double share) {
  // A run may count up more than once, as when it first signs what it is to verify.
  if (share < pace.last_share / 2 || share < pace.first_share)
    pace = {{}, share, share, pace.was_told};
  pace.last_share = share;
  const double seconds = pace.stopwatch.seconds();
  if (pace.was_told || seconds < kSecondsToJudge || share == pace.first_share) return;
  const double seconds_left = seconds * (1 - share) / (share - pace.first_share);
  pace.was_told = seconds_left > kLongSeconds;
  if (pace.was_told && long_run_handler) long_run_handler(seconds_left);
}

}  // namespace

void report_progress(double done, double total) {
  const double share = done < total ? done / total : 1;
  share_done.store(share, std::memory_order_relaxed);
  judge_pace(share);
  poll_interrupt();
}

double progress() { return share_done; }

void set_long_run_handler(std::function<void(double)> handler) {
  long_run_handler = std::move(handler);
}

void begin_progress() { pace = {}; }

}  // namespace pqcsim

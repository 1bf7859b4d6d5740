#include "sim/run/progress.hpp"

#include <atomic>

#include "sim/run/context.hpp"

namespace pqcsim {
namespace {

std::atomic<double> share_done{0};

}  // namespace

void report_progress(double done, double total) {
  share_done = done / total;
  poll_interrupt();
}

double progress() { return share_done; }

}  // namespace pqcsim

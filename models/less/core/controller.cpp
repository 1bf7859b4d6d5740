#include "models/less/core/controller.hpp"

#include <algorithm>

#include "sim/run/progress.hpp"

namespace pqcsim::less::core {

bool Controller::Thread::is_working() const {
  return std::any_of(workers.begin(), workers.end(),
                     [](const Worker* each) { return each->busy(); });
}

bool Controller::has_ended(std::size_t chain) const {
  return threads_[chain].given == program_[step_].chains[chain].size() &&
         !threads_[chain].is_working();
}

Phase Controller::phase() const {
  if (idle()) return kLoad;
  return program_[step_].phase == kReduce && has_ended(0) ? kExposed : program_[step_].phase;
}

void Controller::open(Op op) {
  program_ = microprogram(shape_, op);
  step_ = 0;
  threads_ = {};
}

void Controller::evaluate() {
  for (Thread& thread : threads_) thread.is_free = !thread.is_working();
}

void Controller::commit() {
  const std::vector<Chain>& chains = program_[step_].chains;
  bool all_ended = true;
  bool orders = false;
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    Thread& thread = threads_[chain];
    if (thread.is_free && thread.given < chains[chain].size()) {
      const Order& order = chains[chain][thread.given++];
      thread.workers.clear();
      route_(order, thread.workers);
      for (Worker* worker : thread.workers) worker->start(order);
      orders = true;
    }
    all_ended = all_ended && has_ended(chain);
  }
  count_busy(orders);
  if (!all_ended) return;
  report_progress(++step_, program_.size());
  threads_ = {};
}

}  // namespace pqcsim::less::core

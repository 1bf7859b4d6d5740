#pragma once

#include <functional>

namespace pqcsim {

/// A long run says now and then how far it has got, for a progress bar in another thread.
void report_progress(double done, double total);
/// The share done of the latest run that reported any.
double progress();

/// Sets what is told, once in a run and within seconds, that at its pace it has very long to go.
void set_long_run_handler(std::function<void(double seconds_left)> handler);
/// Forgets the pace of this thread's last run.
void begin_progress();

}  // namespace pqcsim

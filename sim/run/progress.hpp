#pragma once

namespace pqcsim {

/// A long run says now and then how far it has got, for a progress bar in another thread.
void report_progress(double done, double total);
/// The share done of the latest run that reported any.
double progress();

}  // namespace pqcsim

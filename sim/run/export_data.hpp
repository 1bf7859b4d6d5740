#pragma once

#include <string>

#include "sim/run/job.hpp"

// What the exporter and the estimator need to know of a job, as JSON.
namespace pqcsim {

Json interface_report(const Job& job);
/// The top's name, its files, its parameters' values and its tables as rows of hex.
Json rtl_report(const Job& job);
/// The words that go in, and the words and counts that the transaction level gives for them.
Json test_vectors(const Job& job, const std::vector<double>& clock_mhz);
Json cost_report(const Job& job, const std::string& family);

}  // namespace pqcsim

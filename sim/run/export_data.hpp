#pragma once

#include <string>

#include "sim/run/job.hpp"

// What the exporter and the estimator need to know of a job, as JSON.
namespace pqcsim {

/// Clocks, streams and phases: of the AXI4-Stream wrapper if it has a width, and else of the core.
Json interface_report(const Job& job, int axi_width = 0);
/// The top's name, its files, its parameters' values and its tables as rows of hex.
Json rtl_report(const Job& job);
/// The words that go in, and the words and counts that the transaction level gives for them.
/// With a wrapper they are its beats, and come from the cycle level.
Json test_vectors(const Job& job, const std::vector<double>& clock_mhz, int axi_width = 0);
/// The words of each input stream.
Json encode_report(const Job& job);
/// The output that these words stand for; they are given as `test_vectors` gives them.
Json decode_words(const Job& job, const Json& words);
Json cost_report(const Job& job, const std::string& family);

}  // namespace pqcsim

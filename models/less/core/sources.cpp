#include "models/less/core/sources.hpp"

#include "models/keccak/shake/cost.hpp"
#include "sim/design/registry.hpp"

namespace pqcsim::less::core {

RtlSources rtl_sources(const Params& params) {
  // The RREF unit brings the shared cells, and the table of inverses that the other units use too.
  RtlSources sources = find_design("less.rref").design->rtl(params);
  sources.top = "less_core";
  sources.tables.front().file = "less_core_inverses.hex";
  std::vector<std::string>& files = sources.files;
  files.emplace_back("sim/rtl/pqc_funnel_shift.sv");
  for (const std::string& file : keccak::shake::permutation_sources()) files.push_back(file);
  for (const std::string unit : {"pkg",
                                 "counter",
                                 "one_hot_select",
                                 "sponge_unit",
                                 "packet_memory",
                                 "packer",
                                 "row_cursor",
                                 "controller",
                                 "host_port",
                                 "generator_memory",
                                 "seed_tree",
                                 "monomial_sampler",
                                 "response_decoder",
                                 "row_entry",
                                 "scatter",
                                 "monomial_multiplier",
                                 "transposer",
                                 "corner_turn",
                                 "tile_cursor",
                                 "comparator",
                                 "merger",
                                 "column_sorter",
                                 "committer",
                                 "encoder",
                                 "engine"}) {
    files.push_back("models/less/core/rtl/less_core_" + unit + ".sv");
  }
  files.emplace_back("models/less/core/rtl/less_core.sv");
  return sources;
}

}  // namespace pqcsim::less::core

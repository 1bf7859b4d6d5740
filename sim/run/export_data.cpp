#include "sim/run/export_data.hpp"

namespace pqcsim {
namespace {

/// Each word in hex for $readmemh, with `last` as one more bit on top if `with_last`.
Json hex_rows(const Words& words, bool with_last) {
  Json rows = Json::array();
  const int digits = ceil_div(words.width() + (with_last ? 1 : 0), 4);
  std::vector<Limb> value(words.limbs() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::copy_n(words[index], words.limbs(), value.begin());
    value.back() = 0;
    if (with_last && words.is_last(index)) put_bits(value.data(), words.width(), 1, 1);
    std::string row(digits, '0');
    for (int digit = 0; digit < digits; ++digit) {
      row[digits - 1 - digit] = "0123456789abcdef"[get_bits(value.data(), 4 * digit, 4)];
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

Json stream_report(const std::vector<StreamSpec>& streams) {
  Json report = Json::array();
  for (const StreamSpec& stream : streams) {
    report.push_back({{"name", stream.name}, {"width", stream.width}, {"help", stream.help}});
  }
  return report;
}

Json traffic_report(const std::vector<StreamSpec>& streams, const Traffic& traffic) {
  Json report = Json::object();
  for (std::size_t index = 0; index < streams.size(); ++index) {
    report[streams[index].name] = hex_rows(traffic[index], true);
  }
  return report;
}

}  // namespace

Json interface_report(const Job& job) {
  static const char* const counted_names[] = {"io", "paper", "extra"};
  const Interface interface = job.design().interface(job.resolved_params());
  Json phases = Json::array();
  for (const PhaseSpec& phase : interface.phases) {
    const bool is_io = phase.counted == PhaseSpec::Counted::Io;
    phases.push_back({{"name", phase.name},
                      {"counted", counted_names[static_cast<int>(phase.counted)]},
                      {"unit", phase.unit},
                      {"help", phase.help},
                      {"waits_on_streams", is_io || phase.waits_on_streams}});
  }
  return {{"clocks", interface.clocks},
          {"inputs", stream_report(interface.inputs)},
          {"outputs", stream_report(interface.outputs)},
          {"phases", phases}};
}

Json rtl_report(const Job& job) {
  const RtlSources sources = job.design().rtl(job.resolved_params());
  Json parameters = Json::object();
  for (const Param& param : job.declaration().params) {
    if (param.in_rtl) parameters[param.rtl_name()] = job.resolved_params()[param.name];
  }
  Json tables = Json::array();
  for (const RtlTable& table : sources.tables) {
    tables.push_back({{"parameter", table.parameter},
                      {"file", table.file},
                      {"rows", hex_rows(table.rows, false)}});
  }
  return {{"top", sources.top},
          {"files", sources.files},
          {"parameters", parameters},
          {"tables", tables}};
}

Json test_vectors(const Job& job, const std::vector<double>& clock_mhz) {
  const Task task = job.task(clock_mhz);
  const Script script = job.script(task);
  const Outcome outcome = job.design().transact(task, script);
  return {{"inputs", traffic_report(script.interface.inputs, script.inputs)},
          {"outputs", traffic_report(script.interface.outputs, outcome.outputs)},
          {"phase_cycles", outcome.phase_cycles}};
}

Json cost_report(const Job& job, const std::string& family) {
  Bill bill(find_family(family));
  job.design().cost(job.resolved_params(), bill);
  // Built in place, without initialiser lists and their copies: a sweep asks for many bills.
  const auto row = [](const auto&... cells) {
    Json::array_t values;
    values.reserve(sizeof...(cells));
    (values.emplace_back(cells), ...);
    return values;
  };
  Json report = {{"items", Json::array()}, {"paths", Json::array()}};
  Json& items = report["items"];
  for (const auto& [unit, primitive, area] : bill.items()) {
    items.emplace_back(row(unit, primitive, area.lut, area.ff, area.dsp, area.bram36));
  }
  for (const Path& path : bill.paths()) {
    report["paths"].emplace_back(row(path.name(), path.domain(), path.terms()));
  }
  return report;
}

}  // namespace pqcsim

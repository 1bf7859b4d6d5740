#include <optional>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "sim/design/error.hpp"
#include "sim/design/plugin.hpp"
#include "sim/math/dispatch.hpp"
#include "sim/run/batch.hpp"
#include "sim/run/context.hpp"
#include "sim/run/export_data.hpp"
#include "sim/run/lock_step.hpp"
#include "sim/run/progress.hpp"

namespace py = pybind11;

// libsystemc refers to this symbol, though only its own `main` would call it.
extern "C" __attribute__((visibility("default"))) int sc_main(int /*argc*/, char** /*argv*/) {
  return 0;
}

namespace pqcsim {
namespace {

Json parse(const std::string& document, const char* field) {
  try {
    return Json::parse(document);
  } catch (const Json::exception& error) {
    throw InputError(text(field, ": ", error.what()));
  }
}

std::string designs() {
  Json all = Json::array();
  for (const auto& entry : registered_designs()) all.push_back(describe(entry.second.declaration));
  return all.dump();
}

RunOptions read_options(const std::string& written) {
  const Json given = parse(written, "options");
  RunOptions options;
  options.level = given.at("level");
  options.clock_mhz = given.at("clock_mhz").get<std::vector<double>>();
  options.stall_percent = given.value("stall_percent", 0);
  options.observation = {given.value("trace", ""), given.value("activity", false),
                         given.value("first_traced", std::uint64_t{0}),
                         given.value("last_traced", UINT64_MAX)};
  options.rtl_library = given.value("rtl_library", "");
  options.axi_width = given.value("axi", 0);
  options.lock_step = given.value("lock_step", false);
  return options;
}

std::string simulate(const Job& job, const std::string& options) {
  return job.simulate(read_options(options)).dump();
}

std::string simulate_steps(const std::vector<std::tuple<const Job*, bool, std::uint64_t>>& given,
                           const std::string& options) {
  std::vector<Step> steps;
  steps.reserve(given.size());
  for (const auto& [job, resets, cut_after] : given) steps.push_back({job, resets, cut_after});
  return Json(simulate_batch(steps, read_options(options))).dump();
}

void raise_python_error(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
  const auto raise = [](const char* type, const std::exception& error) {
    PyErr_SetString(py::module_::import("pqcsim.errors").attr(type).ptr(), error.what());
  };
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise("InputError", error);
  } catch (const Divergence& error) {
    const py::object type = py::module_::import("pqcsim.errors").attr("Divergence");
    PyErr_SetObject(type.ptr(),
                    type(error.cycle, error.port, error.model, error.rtl, error.phase).ptr());
  } catch (const SimulationError& error) {
    raise("SimulationError", error);
  }
}

// Whatever may take long, or wait for a lock of the library's, lets go of Python's.
using WithoutLock = py::call_guard<py::gil_scoped_release>;

template <class... Arguments>
auto dumped(Json (*report)(const Job&, Arguments...)) {
  return
      [report](const Job& job, Arguments... arguments) { return report(job, arguments...).dump(); };
}

void bind_job(py::module_& module) {
  py::class_<Job>(module, "Job")
      .def(py::init([](const std::string& design, const std::string& params,
                       const std::string& operation, const std::optional<std::string>& input,
                       std::uint64_t seed) {
        const py::gil_scoped_release released;
        return Job(design, parse(params, "params"), operation,
                   input ? parse(*input, "input") : Json(), seed);
      }))
      .def("params", [](const Job& job) { return job.params().dump(); })
      .def("fitted", [](const Job& job) { return job.fitted().dump(); })
      .def("interface", dumped(interface_report), py::arg("axi") = 0, WithoutLock())
      .def(
          "input", [](const Job& job) { return job.input().dump(); }, WithoutLock())
      .def(
          "check_input", [](const Job& job) { job.script(job.task()); }, WithoutLock())
      .def(
          "edge_inputs", [](const Job& job) { return job.edge_inputs().dump(); }, WithoutLock())
      .def("encode", dumped(encode_report), WithoutLock())
      .def(
          "decode",
          [](const Job& job, const std::string& words) {
            return decode_words(job, parse(words, "words")).dump();
          },
          WithoutLock())
      .def("cost", dumped(cost_report), WithoutLock())
      .def("rtl", dumped(rtl_report), WithoutLock())
      .def("simulate", &simulate, WithoutLock())
      .def("test_vectors", dumped(test_vectors), py::arg("clock_mhz"), py::arg("axi") = 0,
           WithoutLock());
}

void bind(py::module_& module) {
  py::register_local_exception_translator(raise_python_error);
  set_interrupt_handler([] {
    const py::gil_scoped_acquire lock;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
  set_long_run_handler([](double seconds_left) {
    const py::gil_scoped_acquire lock;
    py::module_::import("pqcsim.errors").attr("warn_of_long_run")(seconds_left);
  });

  module.def("designs", &designs);
  module.def("simulate_batch", &simulate_steps, WithoutLock());
  module.def("load_plugin", &load_plugin);
  module.def("systemc_version", &systemc_version);
  module.def("progress", &progress);
  module.def("force_portable", &force_portable);
  module.def("vector_instructions", [] { return use_avx2() ? "avx2" : "portable"; });
  bind_job(module);
}

}  // namespace
}  // namespace pqcsim

PYBIND11_MODULE(_core, module) { pqcsim::bind(module); }

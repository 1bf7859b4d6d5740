#include "sim/run/ports.hpp"

namespace pqcsim {
namespace {

void probe_stream(Probes& probes, const StreamSpec& spec, const Stream& pins, bool is_input) {
  probes.add(port_name(spec, "valid", is_input), pins.valid);
  probes.add(port_name(spec, "ready", !is_input), pins.ready);
  probes.add(port_name(spec, "last", is_input), pins.last);
  probes.add_wide(port_name(spec, "data", is_input), spec.width,
                  [&pins, width = spec.width](Limb* out) {
                    if (pins.valid) copy_bits(out, 0, pins.data, 0, width);
                  });
}

}  // namespace

std::string port_name(const StreamSpec& stream, const std::string& signal, bool is_input_port) {
  if (stream.name == "s_axis" || stream.name == "m_axis") return stream.name + "_t" + signal;
  return stream.name + "_" + signal + (is_input_port ? "_i" : "_o");
}

void probe_ports(Probes& probes, const Interface& interface, const Pins& pins) {
  probes.add("phase_o", pins.phase, index_bits(interface.phases.size()));
  for (std::size_t stream = 0; stream < interface.inputs.size(); ++stream) {
    probe_stream(probes, interface.inputs[stream], pins.in[stream], true);
  }
  for (std::size_t stream = 0; stream < interface.outputs.size(); ++stream) {
    probe_stream(probes, interface.outputs[stream], pins.out[stream], false);
  }
}

}  // namespace pqcsim

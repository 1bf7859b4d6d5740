#pragma once

#include <string>

#include "sim/design/interface.hpp"
#include "sim/hardware/pins.hpp"
#include "sim/hardware/probes.hpp"

namespace pqcsim {

/// The RTL port of a stream's `valid`, `ready`, `data` or `last`. `s_axis` and `m_axis` have
/// AXI's names, by which vendors' tools know them.
std::string port_name(const StreamSpec& stream, const std::string& signal, bool is_input_port);
/// Adds `phase_o` and every stream's ports.
void probe_ports(Probes& probes, const Interface& interface, const Pins& pins);

}  // namespace pqcsim

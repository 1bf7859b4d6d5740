#include "sim/run/lock_step.hpp"

#include "sim/hardware/unit.hpp"
#include "sim/run/ports.hpp"

namespace pqcsim {
namespace {

/// The RTL as a unit, so that a reset reaches it and a trace shows its ports.
class RtlUnit final : public Unit {
 public:
  RtlUnit(const sc_core::sc_module_name& name, const Interface& interface, Hardware& rtl)
      : Unit(name), hardware(rtl), interface_(interface) {}

  void reset_registers() override {
    hardware.pins = {};
    hardware.reset();
    cycle = 0;
  }
  void probe(Probes& probes) const override { probe_ports(probes, interface_, hardware.pins); }

  Hardware& hardware;
  std::uint64_t cycle = 0;

 private:
  const Interface& interface_;
};

class LockStep final : public Top {
 public:
  LockStep(const sc_core::sc_module_name& name, Interface interface, Hardware& rtl,
           const std::function<std::unique_ptr<Top>()>& build_model)
      : Top(name),
        interface_(std::move(interface)),
        rtl_("rtl", interface_, rtl),
        model_(build_model()) {}

  void evaluate(Domains domains) override {
    Pins& rtl = rtl_.hardware.pins;
    std::copy_n(pins.in, interface_.inputs.size(), rtl.in);
    for (std::size_t stream = 0; stream < interface_.outputs.size(); ++stream) {
      rtl.out[stream].ready = pins.out[stream].ready;
    }
    model_->pins = pins;
    model_->evaluate(domains);
    rtl_.hardware.evaluate(domains);
    pins = model_->pins;
  }

  /// Compares here and not in `evaluate`, so that a trace shows the cycle in which they part.
  void commit(Domains domains) override {
    if ((domains & kMainDomain) != 0) {
      compare_ports();
      ++rtl_.cycle;
    }
    model_->commit(domains);
    rtl_.hardware.commit(domains);
  }

 private:
  void compare_ports() const {
    const Pins& rtl = rtl_.hardware.pins;
    if (pins.phase != rtl.phase) part("phase_o", phase_name(pins.phase), phase_name(rtl.phase));
    for (std::size_t stream = 0; stream < interface_.inputs.size(); ++stream) {
      compare_bit(interface_.inputs[stream], "ready", pins.in[stream].ready, rtl.in[stream].ready);
    }
    for (std::size_t stream = 0; stream < interface_.outputs.size(); ++stream) {
      const StreamSpec& spec = interface_.outputs[stream];
      compare_bit(spec, "valid", pins.out[stream].valid, rtl.out[stream].valid);
      if (!pins.out[stream].valid) continue;
      compare_bit(spec, "last", pins.out[stream].last, rtl.out[stream].last);
      compare_data(spec, pins.out[stream].data, rtl.out[stream].data);
    }
  }

  void compare_bit(const StreamSpec& spec, const char* signal, bool model, bool rtl) const {
    if (model != rtl) part(port_name(spec, signal, false), text(model), text(rtl));
  }

  void compare_data(const StreamSpec& spec, const Limb* model, const Limb* rtl) const {
    for (int low = 0; low < spec.width; low += kLimbBits) {
      const int bits = std::min(kLimbBits, spec.width - low);
      const Limb ours = get_bits(model, low, bits);
      const Limb theirs = get_bits(rtl, low, bits);
      if (ours == theirs) continue;
      part(text(port_name(spec, "data", false), "[", low + bits - 1, ":", low, "]"),
           text("0x", std::hex, ours), text("0x", std::hex, theirs));
    }
  }

  std::string phase_name(unsigned phase) const {
    return phase < interface_.phases.size() ? interface_.phases[phase].name : text(phase);
  }

  [[noreturn]] void part(std::string port, std::string model, std::string rtl) const {
    throw Divergence(rtl_.cycle, std::move(port), std::move(model), std::move(rtl),
                     phase_name(pins.phase));
  }

  Interface interface_;
  RtlUnit rtl_;
  std::unique_ptr<Top> model_;
};

}  // namespace

Divergence::Divergence(std::uint64_t cycle, std::string port, std::string model, std::string rtl,
                       std::string phase)
    : SimulationError(text("in cycle ", cycle, ", ", port, " is ", model, " in the model and ", rtl,
                           " in the RTL")),
      cycle(cycle),
      port(std::move(port)),
      model(std::move(model)),
      rtl(std::move(rtl)),
      phase(std::move(phase)) {}

std::unique_ptr<Top> build_lock_step(const Interface& interface, Hardware& rtl,
                                     const std::function<std::unique_ptr<Top>()>& build_model) {
  return std::make_unique<LockStep>("lock_step", interface, rtl, build_model);
}

}  // namespace pqcsim

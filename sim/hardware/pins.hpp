#pragma once

#include <cstdint>

// This header is also compiled into each Verilator model, so it depends on nothing.
namespace pqcsim {

/// One stream's wires. `data` points into the sender's own storage: wide words are never copied.
struct Stream {
  const std::uint64_t* data = nullptr;
  bool valid = false;
  bool ready = false;
  bool last = false;

  bool fires() const { return valid && ready; }
};

struct Pins {
  static constexpr int kMostStreams = 8;

  Stream in[kMostStreams];
  Stream out[kMostStreams];
  unsigned phase = 0;
};

/// A set of clock domains: bit i stands for the interface's clock i.
using Domains = unsigned;
inline constexpr Domains kMainDomain = 1;

/// Anything with the common ports that can be stepped: a cycle model, or RTL under Verilator.
class Hardware {
 public:
  virtual ~Hardware() = default;

  virtual void reset() = 0;
  /// Settles the outputs and the next state of `domains`, given the inputs. May be repeated.
  virtual void evaluate(Domains domains) = 0;
  /// The rising edge of those clocks.
  virtual void commit(Domains domains) = 0;

  Pins pins;
};

}  // namespace pqcsim

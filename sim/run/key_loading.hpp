#pragma once

// A key is loaded once for many operations, so the host's time for it counts as set-up.
namespace pqcsim {

/// The name of the phase in which a design, if it has such a phase, takes its key.
inline constexpr const char* kKeyPhase = "load_key";
/// The event by which `compute` says how long it took to read the key.
inline constexpr const char* kKeySeconds = "key_seconds";

}  // namespace pqcsim

#pragma once

#include "models/picnic/core/shape.hpp"
#include "sim/design/design.hpp"

namespace pqcsim::picnic::core {

/// The events, of which `kMalformed` is there only if it happened.
inline constexpr const char* kSignatureBytes = "signature_bytes";
inline constexpr const char* kPairsScanned = "pairs_scanned";
inline constexpr const char* kMalformed = "malformed";

Events mean_events(const Shape& shape, const std::string& operation);
Schedule schedule_of(const Shape& shape, const std::string& operation, const Events& events);
/// The words of a mean operation on the public ports, in both directions, keys apart.
double link_words(const Shape& shape, const std::string& operation);

}  // namespace pqcsim::picnic::core

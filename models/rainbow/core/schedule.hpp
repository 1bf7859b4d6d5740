#pragma once

#include "models/rainbow/core/shape.hpp"

namespace pqcsim::rainbow::core {

/// Lists of vinegar in a drawn input. In GF(16) all fail once in 10^14 signatures.
inline constexpr int kDrawnAttempts = 16;

/// A signing's `attempts`, the `layer2_attempts` among them, its `signatures` (0 or 1) and the
/// lists of `spare_vinegar`: their means over random keys.
Events expected_signing(const Shape& shape);
Schedule sign_schedule(const Shape& shape, const Events& events);
Schedule verify_schedule(const Shape& shape);
/// The words of one instruction and of its reply, once the key is loaded.
int request_words(const Shape& shape, bool verifies);
int reply_words(const Shape& shape, bool verifies);

}  // namespace pqcsim::rainbow::core

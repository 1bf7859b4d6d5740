#pragma once

#include "models/rainbow/core/shape.hpp"

// The transaction level. The input streams hold a key and then one request.
namespace pqcsim::rainbow::core {

Events serve_sign(const Shape& shape, const Traffic& inputs, Words& reply);
Events serve_verify(const Shape& shape, const Traffic& inputs, Words& reply);

}  // namespace pqcsim::rainbow::core

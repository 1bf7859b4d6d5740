#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/design/json.hpp"

// Checked readers for the fields of an input. Each throws an InputError that names `field`.
namespace pqcsim {

using Bytes = std::vector<std::uint8_t>;
using Integers = std::vector<std::int64_t>;

/// Stands for "any length" where a reader takes one.
inline constexpr std::int64_t kAnyLength = -1;

/// A value as an error message shows it.
std::string brief(const Json& value);

/// The field `name` of an input.
const Json& operand(const Json& input, const std::string& name);

std::int64_t read_integer(const Json& value, const std::string& field, std::int64_t low,
                          std::int64_t high);
std::int64_t read_length(const Json& list, const std::string& field);
Integers read_integers(const Json& list, const std::string& field, std::int64_t length,
                       std::int64_t low, std::int64_t high);
/// A matrix of entries from 0 to `high`, flattened row by row.
Integers read_matrix(const Json& matrix, const std::string& field, std::int64_t rows,
                     std::int64_t columns, std::int64_t high);
/// A hex string or a list of byte values.
Bytes read_bytes(const Json& value, const std::string& field, std::int64_t length);

std::string to_hex(const Bytes& bytes);

}  // namespace pqcsim

#pragma once

#include <string>
#include <vector>

#include "sim/design/json.hpp"
#include "sim/design/operands.hpp"
#include "sim/math/bits.hpp"
#include "sim/math/random.hpp"

// Polynomials over GF(2) modulo x^p + 1.
namespace pqcsim::ledacrypt {

/// p coefficients, x^0 in the lowest bit, with zeros above.
using Polynomial = std::vector<Limb>;

inline constexpr int kLongestBlock = 1 << 21;

/// ceil(p/8) bytes in hex, lowest first.
Polynomial read_polynomial(const Json& value, const std::string& field, int p);
std::string show_polynomial(const Polynomial& polynomial, int p);
Polynomial random_polynomial(Random& random, int p);
Polynomial all_ones(int p);
/// Different positions below `limit`, in any order.
Integers read_positions(const Json& value, const std::string& field, std::int64_t count,
                        std::int64_t limit);

/// sum += dense * (x^e summed over the positions e)
void add_sparse_product(Polynomial& sum, const Polynomial& dense, const Integers& positions, int p);
/// sum += a * b
void add_dense_product(Polynomial& sum, const Polynomial& a, const Polynomial& b, int p);
/// sum += x^e for each position e
void add_monomials(Polynomial& sum, const Integers& positions);

}  // namespace pqcsim::ledacrypt

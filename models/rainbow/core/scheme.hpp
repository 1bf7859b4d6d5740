#pragma once

#include <array>
#include <vector>

#include "models/rainbow/core/shape.hpp"
#include "sim/math/random.hpp"

// Two-layer Rainbow in software: the transaction level's mathematics, and key generation.
namespace pqcsim::rainbow::core {

/// Undoes an affine map: the inverse matrix times (input + offset).
struct InverseMap {
  explicit InverseMap(int size) : offset(size), columns(size, size) {}

  Elements offset;
  FieldMatrix columns;  ///< row j is column j of the inverse matrix
};

/// Quadratic polynomials in `known` variables that are linear in `oil` more. Variable `known`
/// stands for 1. A row holds one term's coefficient in every polynomial, so that all are evaluated
/// at once; the rows are in the order of an input's coefficient lists.
struct Polynomials {
  Polynomials(const BlockShape& block, int count)
      : known(block.known), oil(block.rows), terms(block.elements, count) {}

  /// The row of x_i x_j, for i <= j <= known.
  int term(int i, int j) const {
    if (j < known) return i * known - i * (i + 1) / 2 + j;
    return i < known ? first_linear() + i : terms.rows() - 1;
  }
  /// The row of oil variable k times x_j, for j <= known.
  int oil_term(int k, int j) const {
    return j < known ? first_linear() - (oil - k) * known + j : first_linear() + known + k;
  }
  int first_linear() const { return known * (known + 1) / 2 + oil * known; }

  int known;
  int oil;
  FieldMatrix terms;
};

struct PrivateKey {
  explicit PrivateKey(const Shape& shape)
      : l1(shape.m),
        layers{{{shape.blocks[kLayer1], shape.o}, {shape.blocks[kLayer2], shape.o}}},
        l2(shape.n) {}

  InverseMap l1;
  std::array<Polynomials, 2> layers;
  InverseMap l2;
};

struct PublicKey : Polynomials {
  explicit PublicKey(const Shape& shape) : Polynomials(shape.blocks[kPublic], shape.m) {}
};

struct Signing {
  Elements signature;  ///< empty if the vinegar ran out
  int attempts = 0;
  int layer2_attempts = 0;  ///< those whose first system was not singular
};

/// Tries the vinegar lists in turn until neither layer's system is singular.
Signing sign(const BinaryField& field, const PrivateKey& key, const Elements& digest,
             const std::vector<Elements>& vinegar);
/// The polynomials' values with every oil variable zero.
Elements evaluate(const BinaryField& field, const Polynomials& polynomials, const Elements& x);

Elements random_elements(const BinaryField& field, int count, Random& random);
PrivateKey random_private_key(const Shape& shape, Random& random);
/// Composes L1(F(L2(s))). The key's matrices must be invertible.
PublicKey derive_public_key(const Shape& shape, const PrivateKey& key);

}  // namespace pqcsim::rainbow::core

#include "models/rainbow/core/scheme.hpp"

#include <optional>

#include "models/rainbow/lss/gauss_jordan.hpp"
#include "sim/run/context.hpp"
#include "sim/run/progress.hpp"

namespace pqcsim::rainbow::core {
namespace {

/// factors * matrix, as `matrix.columns()` elements.
Elements combine(const BinaryField& field, const FieldMatrix& matrix, const Element* factors) {
  Elements sum(matrix.stride());
  field.add_combination(sum.data(), matrix[0], factors, matrix.rows(), matrix.stride());
  sum.resize(matrix.columns());
  return sum;
}

Elements undo(const BinaryField& field, const InverseMap& map, Elements input) {
  for (std::size_t i = 0; i < input.size(); ++i) input[i] ^= map.offset[i];
  return combine(field, map.columns, input.data());
}

/// Appends to `x` the oil values at which the layer gives `y`, unless its system is singular.
bool solve_layer(const BinaryField& field, const Polynomials& layer, const Element* y,
                 Elements& x) {
  const int o = layer.oil;
  const FieldMatrix& terms = layer.terms;
  FieldMatrix system(o, o + 1);
  Elements column(terms.stride());
  for (int k = 0; k < o; ++k) {
    std::copy_n(terms[layer.oil_term(k, layer.known)], terms.stride(), column.data());
    field.add_combination(column.data(), terms[layer.oil_term(k, 0)], x.data(), layer.known,
                          terms.stride());
    for (int row = 0; row < o; ++row) system[row][k] = column[row];
  }
  const Elements constants = evaluate(field, layer, x);
  for (int row = 0; row < o; ++row) system[row][o] = constants[row] ^ y[row];

  const auto pivot_rows = gauss_jordan(field, system);
  if (!pivot_rows) return false;
  for (const int row : *pivot_rows) x.push_back(system[row][o]);
  return true;
}

std::optional<FieldMatrix> invert(const BinaryField& field, const FieldMatrix& matrix) {
  const int size = matrix.rows();
  FieldMatrix both(size, 2 * size);
  for (int row = 0; row < size; ++row) {
    std::copy_n(matrix[row], size, both[row]);
    both[row][size + row] = 1;
  }
  const auto pivot_rows = gauss_jordan(field, both);
  if (!pivot_rows) return {};
  FieldMatrix inverse(size, size);
  for (int row = 0; row < size; ++row) {
    std::copy_n(both[(*pivot_rows)[row]] + size, size, inverse[row]);
  }
  return inverse;
}

void fill_randomly(const BinaryField& field, FieldMatrix& matrix, Random& random) {
  for (int row = 0; row < matrix.rows(); ++row) {
    const Elements elements = random_elements(field, matrix.columns(), random);
    std::copy(elements.begin(), elements.end(), matrix[row]);
    if (row % 1024 == 1023) poll_interrupt();
  }
}

/// The central map as an upper triangular form over (x, 1): row i * (n+1) + j has x_i x_j.
FieldMatrix central_form(const Shape& shape, const PrivateKey& key) {
  const int size = shape.n + 1;
  FieldMatrix form(size * size, shape.m);
  for (int index = 0; index < 2; ++index) {
    const Polynomials& layer = key.layers[index];
    const auto variable = [&](int j) { return j == layer.known ? shape.n : j; };
    const auto place = [&](int term, int i, int j) {
      std::copy_n(layer.terms[term], shape.o, form[i * size + j] + index * shape.o);
    };
    for (int j = 0; j <= layer.known; ++j) {
      for (int i = 0; i <= j; ++i) place(layer.term(i, j), variable(i), variable(j));
      for (int k = 0; k < shape.o; ++k) place(layer.oil_term(k, j), layer.known + k, variable(j));
    }
  }
  return form;
}

}  // namespace

Elements evaluate(const BinaryField& field, const Polynomials& polynomials, const Elements& x) {
  const FieldMatrix& terms = polynomials.terms;
  const int known = polynomials.known;
  Elements values(terms.stride());
  Elements cofactor(terms.stride());
  std::copy_n(terms[polynomials.term(known, known)], terms.stride(), values.data());
  for (int i = 0; i < known; ++i) {
    std::copy_n(terms[polynomials.term(i, known)], terms.stride(), cofactor.data());
    field.add_combination(cofactor.data(), terms[polynomials.term(i, i)], &x[i], known - i,
                          terms.stride());
    field.add_multiple(values.data(), cofactor.data(), x[i], terms.stride());
  }
  values.resize(terms.columns());
  return values;
}

Signing sign(const BinaryField& field, const PrivateKey& key, const Elements& digest,
             const std::vector<Elements>& vinegar) {
  const Elements y = undo(field, key.l1, digest);
  Signing signing;
  for (Elements x : vinegar) {
    if (signing.attempts++ > 0) poll_interrupt();
    if (!solve_layer(field, key.layers[0], y.data(), x)) continue;
    ++signing.layer2_attempts;
    if (!solve_layer(field, key.layers[1], y.data() + y.size() / 2, x)) continue;
    signing.signature = undo(field, key.l2, std::move(x));
    break;
  }
  return signing;
}

Elements random_elements(const BinaryField& field, int count, Random& random) {
  Elements elements = random.bytes(count);
  for (Element& element : elements) element &= field.size() - 1;
  return elements;
}

PrivateKey random_private_key(const Shape& shape, Random& random) {
  const BinaryField& field = shape.solver.field();
  PrivateKey key(shape);
  for (InverseMap* map : {&key.l1, &key.l2}) {
    map->offset = random_elements(field, map->columns.rows(), random);
    do {
      fill_randomly(field, map->columns, random);
    } while (!invert(field, map->columns));
  }
  for (Polynomials& layer : key.layers) fill_randomly(field, layer.terms, random);
  return key;
}

PublicKey derive_public_key(const Shape& shape, const PrivateKey& key) {
  const BinaryField& field = shape.solver.field();
  const int size = shape.n + 1;
  const FieldMatrix l1_columns = invert(field, key.l1.columns).value();
  const FieldMatrix l2_columns = invert(field, key.l2.columns).value();
  // Row a says what s_a contributes to (x, 1).
  FieldMatrix substitution(size, size);
  for (int a = 0; a < shape.n; ++a) std::copy_n(l2_columns[a], shape.n, substitution[a]);
  std::copy(key.l2.offset.begin(), key.l2.offset.end(), substitution[shape.n]);
  substitution[shape.n][shape.n] = 1;

  const FieldMatrix form = central_form(shape, key);
  const std::size_t stride = form.stride();
  PublicKey composed(shape);
  Elements half(size * stride);
  for (int a = 0; a < size; ++a) {
    std::fill(half.begin(), half.end(), 0);
    field.add_combination(half.data(), form[0], substitution[a], size, half.size());
    for (int b = 0; b < size; ++b) {
      Element* const term = composed.terms[composed.term(std::min(a, b), std::max(a, b))];
      field.add_combination(term, half.data(), substitution[b], size, stride);
    }
    report_progress(a + 1, size);
  }

  for (int term = 0; term < composed.terms.rows(); ++term) {
    const Elements mixed = combine(field, l1_columns, composed.terms[term]);
    std::copy(mixed.begin(), mixed.end(), composed.terms[term]);
    if (term % size == 0) poll_interrupt();
  }
  Element* const constants = composed.terms[composed.term(shape.n, shape.n)];
  for (int row = 0; row < shape.m; ++row) constants[row] ^= key.l1.offset[row];
  return composed;
}

}  // namespace pqcsim::rainbow::core

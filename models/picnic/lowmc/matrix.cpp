#include "models/picnic/lowmc/matrix.hpp"

namespace pqcsim::picnic::lowmc {

template <class Vector>
const Vector& BasicMatrix<Vector>::multiply(int index, int pass, const Vector& vector) {
  const LinearMap& matrix = matrices_[index];
  used_ = true;
  if (pass == 0) product_ = {};
  if (passes_ == 1) {
    matrix.add_product(vector, product_);
    return product_;
  }
  const int lanes = ceil_div(matrix.by_row.rows(), passes_);
  const int first = matrix.by_row.rows() - (passes_ - pass) * lanes;
  for (int row = std::max(0, first); row < first + lanes; ++row) {
    put_bits(product_.data(), row, 1, matrix.by_row.dot(row, vector.data()) ? 1 : 0);
  }
  return product_;
}

template class BasicMatrix<Bits>;
template class BasicMatrix<WideBits>;

}  // namespace pqcsim::picnic::lowmc

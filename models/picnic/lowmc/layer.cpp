#include "models/picnic/lowmc/layer.hpp"

namespace pqcsim::picnic::lowmc {

template <class Vector>
BasicLayer<Vector>::BasicLayer(const sc_core::sc_module_name& name, const Shape& shape)
    : sc_module(name),
      shape_(shape),
      tables_(tables_of(shape)),
      whitening_("whitening", tables_->whitening, 1),
      round_key_("round_key", tables_->round_key, shape.passes),
      linear_("linear", tables_->linear, shape.passes) {
  if (!shape.splits_linear()) return;
  tail_ = std::make_unique<BasicMatrix<Vector>>("tail", tables_->tail, shape.passes);
  last_ = std::make_unique<BasicMatrix<Vector>>("last", tables_->last, 1);
}

template <class Vector>
BasicRoundInput<Vector> BasicLayer<Vector>::whiten(const Vector& plaintext, const Vector& key) {
  const int n = shape_.cipher.n;
  const Vector& product = whitening_.multiply(0, 0, key);
  BasicRoundInput<Vector> first;
  copy_bits(first.state.data(), 0, product.data(), 0, n);
  copy_bits(first.head_key.data(), 0, product.data(), n, shape_.whitening_rows() - n);
  first.state = first.state ^ plaintext;
  return first;
}

template <class Vector>
void BasicLayer<Vector>::apply(int round, int pass, const Vector& substituted, const Vector& key,
                               BasicRoundInput<Vector>& next) {
  const Vector& round_key = round_key_.multiply(round, pass, key);
  const Vector state = shape_.splits_linear() ? apply_split(round, pass, substituted)
                                              : linear_.multiply(round, pass, substituted);
  if (pass < shape_.passes - 1) return;
  next = shape_.reduces_keys() ? BasicRoundInput<Vector>{state, round_key}
                               : BasicRoundInput<Vector>{state ^ round_key, {}};
}

template <class Vector>
Vector BasicLayer<Vector>::apply_split(int round, int pass, const Vector& substituted) {
  const Cipher& cipher = shape_.cipher;
  const int head = cipher.head();
  const bool is_last_pass = pass == shape_.passes - 1;
  Vector state = linear_.multiply(round, pass, substituted);
  Vector tail{};
  if (round < cipher.r - 1) {
    const std::vector<int>& order = tables_->order[round];
    const auto select = [&](int first, int count) {
      Vector chosen{};
      for (int i = 0; i < count; ++i) {
        put_bits(chosen.data(), i, 1, get_bits(substituted.data(), order[first + i], 1));
      }
      return chosen;
    };
    tail = tail_->multiply(round, pass, select(0, head));
    if (is_last_pass) tail = tail ^ select(head, cipher.tail());
  } else if (is_last_pass) {
    tail = last_->multiply(0, 0, substituted);
  }
  copy_bits(state.data(), head, tail.data(), 0, cipher.tail());
  return state;
}

template <class Vector>
void BasicLayer<Vector>::commit() {
  whitening_.commit();
  round_key_.commit();
  linear_.commit();
  if (tail_) tail_->commit();
  if (last_) last_->commit();
}

template class BasicLayer<Bits>;
template class BasicLayer<WideBits>;

}  // namespace pqcsim::picnic::lowmc

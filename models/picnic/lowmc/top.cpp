#include "models/picnic/lowmc/top.hpp"

namespace pqcsim::picnic::lowmc {

template <class Vector>
void BasicController<Vector>::commit(const Stream& key, const Stream& plaintext,
                                     const Stream& ciphertext) {
  count_busy(keyed_);
  if (key.fires()) {
    key_ = cipher_.extend_key(word_bits<Vector>(key.data, cipher_.k));
    keyed_ = true;
  }
  if (plaintext.fires() && plaintext.last) closed_ = true;
  if (ciphertext.fires() && ciphertext.last) reset_registers();
}

template <class Vector>
void BasicController<Vector>::probe(Probes& probes) const {
  probe_bits(probes, "key_q", key_, cipher_.k);
  probes.add("keyed_q", keyed_);
  probes.add("closed_q", closed_);
}

template <class Vector>
BasicLowmcTop<Vector>::BasicLowmcTop(const sc_core::sc_module_name& name, const Shape& shape)
    : Top(name), cipher_(shape.cipher), controller_("controller", shape.cipher) {
  if (shape.unrolled) {
    datapath_ = std::make_unique<BasicUnrolled<Vector>>("datapath", shape);
  } else {
    datapath_ = std::make_unique<BasicIterative<Vector>>("datapath", shape);
  }
}

template <class Vector>
void BasicLowmcTop<Vector>::evaluate(Domains /*domains*/) {
  Stream& ciphertext = pins.out[0];
  pins.in[0].ready = !controller_.keyed();
  pins.in[1].ready =
      controller_.keyed() && !controller_.closed() && datapath_->has_room(ciphertext.ready);
  ciphertext.valid = datapath_->has_result();
  ciphertext.last = controller_.closed() && datapath_->drained();
  ciphertext.data = datapath_->result().data();
  const Phase working = ciphertext.valid && ciphertext.last ? kUnload : kEncrypt;
  pins.phase = controller_.keyed() ? working : kLoadKey;
}

template <class Vector>
void BasicLowmcTop<Vector>::commit(Domains /*domains*/) {
  const Stream& plaintext = pins.in[1];
  const Vector block = plaintext.fires() ? word_bits<Vector>(plaintext.data, cipher_.n) : Vector{};
  datapath_->commit(plaintext.fires() ? &block : nullptr, controller_.key(), pins.out[0].ready);
  controller_.commit(pins.in[0], plaintext, pins.out[0]);
}

template class BasicController<Bits>;
template class BasicController<WideBits>;
template class BasicLowmcTop<Bits>;
template class BasicLowmcTop<WideBits>;

}  // namespace pqcsim::picnic::lowmc

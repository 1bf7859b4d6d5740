#include "models/picnic/lowmc/top.hpp"

namespace pqcsim::picnic::lowmc {

void Controller::commit(const Stream& key, const Stream& plaintext, const Stream& ciphertext) {
  count_busy(keyed_);
  if (key.fires()) {
    key_ = cipher_.extend_key(word_bits(key.data, cipher_.k));
    keyed_ = true;
  }
  if (plaintext.fires() && plaintext.last) closed_ = true;
  if (ciphertext.fires() && ciphertext.last) reset_registers();
}

void Controller::probe(Probes& probes) const {
  probe_bits(probes, "key_q", key_, cipher_.k);
  probes.add("keyed_q", keyed_);
  probes.add("closed_q", closed_);
}

LowmcTop::LowmcTop(const sc_core::sc_module_name& name, const Shape& shape)
    : Top(name), cipher_(shape.cipher), controller_("controller", shape.cipher) {
  if (shape.unrolled) {
    datapath_ = std::make_unique<Unrolled>("datapath", shape);
  } else {
    datapath_ = std::make_unique<Iterative>("datapath", shape);
  }
}

void LowmcTop::evaluate(Domains /*domains*/) {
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

void LowmcTop::commit(Domains /*domains*/) {
  const Stream& plaintext = pins.in[1];
  const Bits block = plaintext.fires() ? word_bits(plaintext.data, cipher_.n) : Bits{};
  datapath_->commit(plaintext.fires() ? &block : nullptr, controller_.key(), pins.out[0].ready);
  controller_.commit(pins.in[0], plaintext, pins.out[0]);
}

}  // namespace pqcsim::picnic::lowmc

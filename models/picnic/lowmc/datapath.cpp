#include "models/picnic/lowmc/datapath.hpp"

#include "sim/design/error.hpp"
#include "sim/run/context.hpp"

namespace pqcsim::picnic::lowmc {
namespace {

/// lowmc_sbox.
template <class Vector>
Vector substitute(const Cipher& cipher, const BasicRoundInput<Vector>& input) {
  Vector change{};
  for (int box = 0; box < cipher.head(); box += 3) {
    const Limb c = get_bits(input.state.data(), box, 1);
    const Limb b = get_bits(input.state.data(), box + 1, 1);
    const Limb a = get_bits(input.state.data(), box + 2, 1);
    put_bits(change.data(), box, 3, (b & c) << 2 | (a ^ (c & a)) << 1 | (a ^ b ^ (a & b)));
  }
  return input.state ^ change ^ input.head_key;
}

}  // namespace

template <class Vector>
void BasicIterative<Vector>::commit(const Vector* plaintext, const Vector& key, bool result_taken) {
  this->count_busy(busy_ || plaintext != nullptr);
  if (result_taken) valid_ = false;
  if (plaintext != nullptr) {
    input_ = layer_.whiten(*plaintext, key);
    busy_ = true;
  } else if (busy_) {
    layer_.apply(round_, pass_, substitute(shape_.cipher, input_), key, input_);
    pass_ = (pass_ + 1) % shape_.passes;
    if (pass_ == 0) round_ = (round_ + 1) % shape_.cipher.r;
    valid_ = pass_ == 0 && round_ == 0;
    busy_ = !valid_;
  }
  layer_.commit();
}

template <class Vector>
void BasicIterative<Vector>::reset_registers() {
  round_ = pass_ = 0;
  busy_ = valid_ = false;
}

template <class Vector>
void BasicIterative<Vector>::probe(Probes& probes) const {
  probe_bits(probes, "state_q", input_.state, shape_.cipher.n);
  probe_bits(probes, "head_key_q", input_.head_key, shape_.cipher.head());
  probes.add("round_q", round_, index_bits(shape_.cipher.r));
  probes.add("pass_q", pass_, index_bits(shape_.passes));
  probes.add("busy_q", busy_);
  probes.add("valid_q", valid_);
}

template <class Vector>
bool BasicUnrolled<Vector>::drained() const {
  return std::none_of(stages_.begin(), stages_.end() - 1,
                      [](const Stage& stage) { return stage.valid; });
}

template <class Vector>
void BasicUnrolled<Vector>::commit(const Vector* plaintext, const Vector& key, bool result_taken) {
  const bool advances = has_room(result_taken);
  this->count_busy(advances && (plaintext != nullptr || !drained()));
  for (int round = shape_.cipher.r - 1; advances && round >= 0; --round) {
    Stage& stage = stages_[round];
    stage.valid = round > 0 ? stages_[round - 1].valid : plaintext != nullptr;
    if (!stage.valid) continue;
    const BasicRoundInput<Vector> input =
        round > 0 ? stages_[round - 1].output : layer_.whiten(*plaintext, key);
    layer_.apply(round, 0, substitute(shape_.cipher, input), key, stage.output);
    // A full pipeline of many rounds would take seconds between the runner's own polls.
    if (round % 64 == 63) poll_interrupt();
  }
  layer_.commit();
}

template <class Vector>
void BasicUnrolled<Vector>::probe(Probes& probes) const {
  for (int round = 0; round < shape_.cipher.r; ++round) {
    probe_bits(probes, text("state_q_", round), stages_[round].output.state, shape_.cipher.n);
    probes.add(text("valid_q_", round), stages_[round].valid);
  }
}

template class BasicIterative<Bits>;
template class BasicIterative<WideBits>;
template class BasicUnrolled<Bits>;
template class BasicUnrolled<WideBits>;

}  // namespace pqcsim::picnic::lowmc

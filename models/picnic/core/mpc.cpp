#include "models/picnic/core/mpc.hpp"

#include "sim/design/error.hpp"

namespace pqcsim::picnic::core {
namespace {

/// One share of the inputs of all S-boxes, each in the lowest bit of its box.
struct BoxInputs {
  static constexpr Limb kLowest = 0x1249249249249249;

  explicit BoxInputs(Limb head)
      : a((head >> 2) & kLowest), b((head >> 1) & kLowest), c(head & kLowest) {}
  /// The operands of the gates ab, bc and ca.
  Limb left() const { return a | b << 1 | c << 2; }
  Limb right() const { return b | c << 1 | a << 2; }
  /// What the S-boxes add to their inputs, given the share of the gates' outputs.
  Limb change(Limb gates) const {
    const BoxInputs products(gates);
    return products.b << 2 | (a ^ products.a) << 1 | (a ^ b ^ products.c);
  }

  Limb a, b, c;
};

/// A function, so that one lane's name object is gone before the next lane is made.
lowmc::Layer make_lane(const char* name, const Shape& shape) { return {name, shape.lowmc}; }

}  // namespace

Mpc::Mpc(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      instance_(shape.instance),
      shape_(shape.lowmc),
      layers_{make_lane("lane_0", shape), make_lane("lane_1", shape)},
      real_heads_(shape.instance.cipher.r) {}

void Mpc::commit(const Start* start, const Tapes& tapes, const Registers& registers) {
  if (start == nullptr && idle()) return;
  count_busy(true);
  if (start != nullptr) {
    whiten(*start, tapes, registers);
  } else if (stage_ == kGates) {
    evaluate_gates(tapes);
  } else {
    apply_linear();
  }
  for (lowmc::Layer& layer : layers_) layer.commit();
}

void Mpc::whiten(const Start& start, const Tapes& tapes, const Registers& registers) {
  mode_ = start.mode;
  views_ = {tapes.key_shares, {}, {}};
  if (mode_ == Mode::Encrypt) views_.key_shares[0] = to_bits(registers.key);
  if (mode_ == Mode::Verify) ciphertext_ = to_bits(registers.ciphertext);
  const Bits plaintext = instance_.cipher_bits(to_bits(registers.plaintext));
  for (int lane = 0; lane < datapaths_in_use(); ++lane) {
    const bool adds_constants = player_after(start.first_player, lane) == 0;
    keys_[lane] =
        shape_.cipher.extend_key(instance_.cipher_bits(views_.key_shares[lane]), adds_constants);
    shares_[lane] = layers_[lane].whiten(adds_constants ? plaintext : Bits{}, keys_[lane]);
  }
  round_ = pass_ = 0;
  stage_ = kGates;
}

void Mpc::evaluate_gates(const Tapes& tapes) {
  const int width = shape_.cipher.head();
  const auto this_round = [&](const Bits& bits) {
    return get_bits(bits.data(), round_ * width, width);
  };
  const bool is_shared = mode_ != Mode::Encrypt;
  const Limb first = shares_[0].state[0] & low_mask(width);
  const Limb second = is_shared ? shares_[1].state[0] & low_mask(width) : 0;
  if (!is_shared) real_heads_[round_] = first;
  const BoxInputs inputs[] = {BoxInputs(first), BoxInputs(second),
                              BoxInputs(first ^ second ^ real_heads_[round_])};

  const int lanes = mode_ == Mode::Sign ? kPlayers : datapaths_in_use();
  for (int lane = 0; lane < lanes; ++lane) {
    const int peer = player_after(lane, 1);
    const BoxInputs& own = inputs[lane];
    Limb gates =
        (own.left() & (own.right() ^ inputs[peer].right())) ^ (inputs[peer].left() & own.right());
    if (is_shared) gates ^= this_round(tapes.masks[lane]) ^ this_round(tapes.masks[peer]);
    if (mode_ == Mode::Verify && lane == 1) gates = this_round(tapes.opened_transcript);
    put_bits(views_.transcripts[lane].data(), round_ * width, width, gates);
    if (lane < kDatapaths) shares_[lane].state[0] ^= own.change(gates) ^ shares_[lane].head_key[0];
  }
  stage_ = kLinear;
}

void Mpc::apply_linear() {
  for (int lane = 0; lane < datapaths_in_use(); ++lane) {
    layers_[lane].apply(round_, pass_, shares_[lane].state, keys_[lane], shares_[lane]);
  }
  if (++pass_ < shape_.passes) return;
  pass_ = 0;
  stage_ = ++round_ < shape_.cipher.r ? kGates : kIdle;
  if (!idle()) return;
  const Bits& first = shares_[0].state;
  const Bits& second = shares_[1].state;
  if (mode_ == Mode::Encrypt) ciphertext_ = first;
  views_.output_shares = {first, second, first ^ second ^ ciphertext_};
}

void Mpc::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 2);
  probes.add("round_q", round_, count_bits(shape_.cipher.r));
  probes.add("pass_q", pass_, index_bits(shape_.passes));
  for (int lane = 0; lane < kDatapaths; ++lane) {
    lowmc::probe_bits(probes, text("state_q_", lane), shares_[lane].state, shape_.cipher.n);
  }
}

}  // namespace pqcsim::picnic::core

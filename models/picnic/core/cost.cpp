#include "models/picnic/core/cost.hpp"

#include <numeric>

#include "models/keccak/shake/cost.hpp"
#include "models/picnic/lowmc/cost.hpp"

namespace pqcsim::picnic::core {
namespace {

using UnitCost = Bill::UnitCost;

constexpr int kPortBits = 8 * kWordBytes;
constexpr int kLaneBits = 64;
constexpr int kRepetitionBits = 10;

/// The widths that picnic_core.sv derives, in bits.
struct Widths {
  explicit Widths(const Shape& shape)
      : seed(8 * shape.instance.block_bytes()),
        rate(8 * shape.rate()),
        transcript(8 * shape.instance.transcript_bytes()),
        body_words(shape.transcript_words() - 1),
        tail(transcript - kPortBits * body_words),
        item(std::max(seed, kPortBits + tail)),
        opening(8 * (shape.instance.challenge_bytes() + kSaltBytes)),
        lanes(shape.signs() ? kPlayers : 2) {}

  int seed, rate, transcript, body_words, tail, item, opening, lanes;
};

/// picnic_shifter.
void add_shifter(UnitCost unit, int width, int places, int step) {
  for (int stride = 1; stride < places; stride *= 4) unit.select(2, width + (stride - 1) * step);
}

/// picnic_double_hash, whose second hash takes `input_bytes`.
void add_double_hash(UnitCost unit, const Shape& shape, int input_bytes, int output_bytes) {
  const Widths bits(shape);
  keccak::shake::add_permutation(unit, std::min(8 * input_bytes + 8, bits.rate),
                                 shape.rounds_per_cycle);
  unit.logic("block", std::min(8 * input_bytes, bits.rate)).logic("control", 16);
  const int latched_blocks = (output_bytes - 1) / shape.rate();
  unit.registers(2 * bits.seed + bits.rate * latched_blocks + 5);
}

void add_seed_unit(Bill& bill, const Shape& shape) {
  const Widths bits(shape);
  const int input = 8 * shape.seed_input_bytes() + 8;
  const int group = kPlayers * bits.seed;
  const int step = std::gcd(group, bits.rate);
  UnitCost seeds = bill.unit("seeds");
  keccak::shake::add_permutation(seeds, std::min(input, bits.rate), shape.rounds_per_cycle);
  if (input > bits.rate) seeds.logic("block", bits.rate);
  seeds.registers(group - step + 3).counter(kRepetitionBits + 5).logic("control", 16);
  add_shifter(seeds, group, bits.rate / step, step);
}

void add_challenge_unit(Bill& bill, const Shape& shape) {
  const Widths bits(shape);
  UnitCost challenge = bill.unit("challenge");
  keccak::shake::add_permutation(challenge, bits.rate, shape.rounds_per_cycle);
  challenge.registers(bits.rate + 3 * bits.seed - kLaneBits + 25);
  challenge.counter(3 * kRepetitionBits + 11).logic("control", 80);
  challenge.select(4, bits.seed).select(bits.seed, 2).logic("block", 4 * bits.seed - kLaneBits);
  add_shifter(challenge, bits.seed, bits.seed / kLaneBits, kLaneBits);
}

void add_mpc(Bill& bill, const Shape& shape) {
  const Widths bits(shape);
  const Cipher& cipher = shape.instance.cipher;
  const int head = cipher.head();
  lowmc::add_layers(bill, shape.lowmc, "mpc_", 2, 0);

  UnitCost mpc = bill.unit("mpc");
  mpc.times(2).registers(shape.lowmc.whitening_rows()).logic("state", cipher.n + 2 * head);
  mpc.times(bits.lanes).registers(bits.seed + shape.instance.gates()).logic("gates", 4 * head);
  mpc.times(kPlayers + (shape.verifies() ? 1 : 0)).select(cipher.r, head);
  mpc.counter(index_bits(cipher.r * shape.lowmc.passes)).registers(5).logic("control", 12);
  if (shape.verifies()) mpc.times(bits.lanes).select(kPlayers, head);
  if (shape.signs()) mpc.async_ram(cipher.r, head).registers(cipher.n).mux(2, bits.seed);
}

void add_repetitions(Bill& bill, const Shape& shape) {
  const Widths bits(shape);
  for (int player = 0; player < kPlayers; ++player) {
    add_double_hash(bill.unit("tapes"), shape, shape.tape_input_bytes(),
                    shape.instance.tape_bytes(player));
  }
  add_double_hash(bill.unit("commitments", bits.lanes), shape, shape.commitment_input_bytes(),
                  shape.instance.digest_bytes());
  add_mpc(bill, shape);

  UnitCost mover = bill.unit("transcript_mover").counter(5);
  if (shape.signs()) mover.times(kPlayers).select(shape.transcript_words(), kPortBits);
  if (shape.verifies()) mover.registers(bits.transcript);

  UnitCost repetitions =
      bill.unit("repetitions").counter(3 * kRepetitionBits + 7).logic("control", 40);
  repetitions.select(2, bits.lanes * bits.seed).logic("last_shares", (bits.lanes - 1) * bits.seed);
  // Key shares and seeds go to two lanes, and commitments and output shares to three players.
  if (shape.verifies()) repetitions.times(2 * (2 + kPlayers)).select(kPlayers, bits.seed);
  if (shape.overlap != Overlap::Full) return;
  const int tapes = kPlayers + (shape.verifies() ? 1 : 0);
  bill.unit("buffers").registers((tapes + bits.lanes) * bits.transcript +
                                 (bits.lanes + 2) * bits.seed);
}

void add_memories(Bill& bill, const Shape& shape) {
  const Widths bits(shape);
  const int count = shape.instance.repetitions;
  UnitCost memories = bill.unit("memories");
  const auto add = [&](int rams, int depth, int width, bool has_two_writers, int read_ports = 1) {
    memories.times(rams * read_ports).ram(depth, width);
    if (has_two_writers) memories.times(rams).mux(2, width + index_bits(depth));
  };
  const bool does_both = shape.build == Build::Both;
  const int transcripts = shape.signs() ? kPlayers : 1;
  add(kPlayers, count, bits.seed, does_both, 2);
  add(1, count, bits.seed, does_both);
  add(kPlayers, count, bits.seed, false);
  add(transcripts, count << index_bits(bits.body_words), kPortBits, does_both);
  add(transcripts, count, bits.tail, does_both);
  add(kPlayers, 2 * count, bits.seed, shape.verifies());
  memories.select(4, (kPlayers + 1) * bits.seed + bits.tail).registers(6).logic("control", 40);
  if (bits.seed > kPortBits) memories.mux(2, bits.tail);
}

void add_message(Bill& bill, const Shape& shape) {
  const Widths bits(shape);
  const int words = std::max(1, ceil_div(shape.message_bytes, kWordBytes));
  const int banks = std::min(words, 2 * bits.rate / kPortBits);
  const int rows = ceil_div(words, banks);
  UnitCost message = bill.unit("message").counter(index_bits(words)).logic("control", banks + 4);
  if (rows == 1) {
    message.registers(words * kPortBits);
  } else {
    message.times(banks).ram(rows, kPortBits);
  }
  add_shifter(message, bits.seed, banks, kPortBits);
  if (shape.signs() && bits.seed + 8 * shape.message_bytes > bits.rate) message.mux(2, bits.rate);
}

void add_host_side(Bill& bill, const Shape& shape) {
  constexpr int kCursorBits = kRepetitionBits + 7;
  const Widths bits(shape);
  bill.unit("controller")
      .counter(count_bits(shape.message_bytes + kWordBytes))
      .registers(7)
      .logic("control", 70);
  bill.unit("receiver").counter(17).logic("control", 40);

  UnitCost registers = bill.unit("registers").select(shape.instance.repetitions, 2);
  registers.registers(bits.lanes * bits.seed);
  registers.registers(shape.verifies() ? kPortBits * ceil_div(bits.opening, kPortBits)
                                       : bits.opening);
  if (shape.signs()) registers.mux(2, bits.seed + (shape.verifies() ? bits.opening : 0));

  UnitCost packer = bill.unit("packer").counter(30).registers(11).logic("control", 60);
  packer.logic("reply", (shape.build == Build::Both ? 2 : 1) * kPortBits);
  if (shape.signs()) {
    const int queue = bits.item + kPortBits - 8;
    packer.registers(queue + 14).counter(kCursorBits).logic("queue", queue + kPortBits);
    packer.select(2 * bits.seed / kPortBits, kPortBits).select(bits.opening / kPortBits, kPortBits);
    add_shifter(packer, queue, kWordBytes, 8);
  }
  if (shape.verifies()) {
    UnitCost unpacker = bill.unit("unpacker").registers(2 * kPortBits + 2).counter(kCursorBits);
    add_shifter(unpacker.logic("control", 60), bits.item, 2 * kWordBytes, 8);
  }
}

void add_core_paths(Bill& bill, const Shape& shape) {
  const int rounds = 4 * shape.rounds_per_cycle;
  const MemoryPlacement seeds = bill.place(shape.instance.repetitions, Widths(shape).seed);
  keccak::shake::add_permutation_path(bill, shape.rounds_per_cycle);
  bill.path("seed to Keccak").memory(seeds).luts((shape.verifies() ? 3 : 2) + rounds);
  bill.path("AND gates").mux(shape.instance.cipher.r).luts(5);
  // The receiver's count of bytes, the unpacker's or the message's sum of them, and the verdict.
  bill.path("end of the input").adder(16).adder(6).luts(shape.verifies() ? 5 : 3);
}

}  // namespace

void add_cost(Bill& bill, const Shape& shape) {
  if (shape.signs()) add_seed_unit(bill, shape);
  add_repetitions(bill, shape);
  add_challenge_unit(bill, shape);
  add_memories(bill, shape);
  add_message(bill, shape);
  add_host_side(bill, shape);
  add_core_paths(bill, shape);
}

}  // namespace pqcsim::picnic::core

#include "models/picnic/core/cost.hpp"

#include <numeric>

#include "models/keccak/shake/cost.hpp"
#include "models/picnic/core/memories.hpp"
#include "models/picnic/lowmc/cost.hpp"

namespace pqcsim::picnic::core {
namespace {

using UnitCost = Bill::UnitCost;

constexpr int kPortBits = 8 * kWordBytes;
constexpr int kSaltBits = 8 * kSaltBytes;

/// With two ports that each read and write, an 18 Kb block is at most 18 bits wide.
void add_dual_port_ram(UnitCost unit, int depth, int width) {
  constexpr int kShallowest = 1024;
  int blocks = ceil_div(depth, kShallowest) * ceil_div(width, 18);
  int block_depth = kShallowest;
  for (const int block_width : {9, 4, 2, 1}) {
    block_depth *= 2;
    blocks = std::min(blocks, ceil_div(depth, block_depth) * ceil_div(width, block_width));
  }
  unit.add("block_ram", {0, 0, 0, blocks / 2.0}).mux(3, 2 * index_bits(depth));
}

/// Moves `width` bits to any of `places` offsets, in levels of 4:1 multiplexers.
void add_shifter(UnitCost unit, int places, int width) {
  unit.logic("shifter", width * ceil_div(ceil_log2(places), 2));
}

/// A Keccak core with `blocks` different blocks wired to it, of which `bits` bits vary.
void add_xof(UnitCost unit, const Shape& shape, int blocks, int bits) {
  const int block_bits = std::min(bits, 8 * shape.rate());
  keccak::shake::add_permutation(unit, block_bits, shape.rounds_per_cycle);
  unit.mux(blocks, block_bits).registers(8).logic("control", 12);
}

void add_hash_units(Bill& bill, const Shape& shape) {
  const Instance& instance = shape.instance;
  const int n = instance.cipher.n;
  const int rate = shape.rate();
  const int index = count_bits(instance.repetitions);

  if (shape.signs()) {
    // A long message comes from RAM, so only the first and the last blocks are wired apart.
    const int blocks = std::min(4, shape.seed_input_bytes() / rate + 1);
    const int group = kPlayers * instance.block_bytes();
    UnitCost seeds = bill.unit("seeds");
    add_xof(seeds, shape, blocks, 8 * shape.seed_input_bytes());
    seeds.registers(8 * group).counter(index).counter(8);
    add_shifter(seeds, (rate + group) / std::gcd(rate, group), 8 * group);
  }

  UnitCost tapes = bill.unit("tapes", kPlayers);
  add_xof(tapes, shape, 2, 8 * shape.tape_input_bytes());
  const int latched_blocks = (instance.tape_bytes(0) - 1) / rate;
  tapes.registers(2 * n + 8 * rate * latched_blocks);

  UnitCost commitments = bill.unit("commitments", shape.signs() ? kPlayers : 2);
  add_xof(commitments, shape, 1 + ceil_div(shape.commitment_input_bytes(), rate),
          8 * shape.commitment_input_bytes());
  commitments.registers(2 * n);

  UnitCost challenge = bill.unit("challenge");
  add_xof(challenge, shape, 2, 8 * rate);
  challenge.registers(8 * rate + n + 2 * n).counter(index + 4).counter(index).counter(9);
  challenge.mux(2 * kPlayers + 4 + std::min(4, ceil_div(8 * shape.message_bytes, n)), n).mux(n, 2);
  add_shifter(challenge, instance.block_bytes() / std::gcd(rate, instance.block_bytes()), n);
  keccak::shake::add_permutation_path(bill, shape.rounds_per_cycle);
}

void add_mpc(Bill& bill, const Shape& shape) {
  const Cipher& cipher = shape.instance.cipher;
  const int n = cipher.n;
  const int head = cipher.head();
  const int gates = shape.instance.gates();
  const int lanes = shape.signs() ? kPlayers : 2;
  lowmc::add_layers(bill, shape.lowmc, "mpc_", 2, 0);

  UnitCost mpc = bill.unit("mpc");
  mpc.times(2).registers(shape.lowmc.whitening_rows()).mux(2, shape.lowmc.whitening_rows());
  mpc.times(lanes).registers(n + gates).mux(cipher.r, head).logic("gates", 3 * head);
  mpc.registers(n).logic("third_share", n).counter(index_bits(cipher.r * shape.lowmc.passes) + 2);
  if (shape.signs()) mpc.async_ram(cipher.r, head).logic("third_share", n + head);
  // A verifier routes the players' tapes to the lanes, and reads one lane's gates.
  if (shape.verifies()) mpc.times(2).mux(4, n + head);
  if (shape.verifies()) mpc.mux(cipher.r, head);
  if (!shape.signs()) mpc.mux(cipher.r, head);
  bill.path("AND gates").mux(cipher.r).luts(3).fanout(gates);

  UnitCost mover = bill.unit("transcript_mover").counter(4);
  if (shape.signs()) mover.times(kPlayers).mux(shape.transcript_words(), kPortBits);
  if (shape.verifies()) mover.registers(gates).mux(kPlayers, kPortBits);

  UnitCost sequencer = bill.unit("repetitions").logic("control", 40);
  sequencer.times(3).counter(count_bits(shape.instance.repetitions));
  if (shape.verifies()) sequencer.mux(kPlayers, 2 * n).times(kPlayers).mux(4, 2 * n);
  if (shape.overlap != Overlap::Full) return;
  bill.unit("buffers").registers(lanes * 2 * (n + gates) + (shape.verifies() ? gates : 0));
}

void add_host_side(Bill& bill, const Shape& shape) {
  constexpr int kLongestInRegisters = 64;
  const Instance& instance = shape.instance;
  const int n = instance.cipher.n;
  const int count = instance.repetitions;

  UnitCost controller = bill.unit("controller").logic("control", 60).counter(16);
  controller.registers((shape.signs() ? 3 : 2) * n + kSaltBits + 2 * count + 5).mux(count, 2 * 3);
  if (shape.message_bytes <= kLongestInRegisters) {
    controller.registers(8 * shape.message_bytes);
  } else {
    controller.ram(ceil_div(shape.message_bytes, shape.rate()), 8 * shape.rate());
  }

  UnitCost packer = bill.unit("packer").counter(18).mux(6, kPortBits);
  if (shape.signs()) {
    const int opening_words = ceil_div(instance.challenge_bytes() + kSaltBytes, kWordBytes);
    packer.registers(3 * kPortBits + n).counter(16).mux(opening_words, kPortBits);
    packer.times(Memories::kPorts).mux(3 * kPlayers + 1, n);
    add_shifter(packer.times(Memories::kPorts), 3 * kWordBytes, n + kPortBits);
  }
  if (shape.verifies()) {
    UnitCost unpacker =
        bill.unit("unpacker").registers(n + kPortBits).counter(16).tree(2 * count, 1);
    add_shifter(unpacker.times(Memories::kPorts), instance.block_bytes(), n);
  }

  for (int field = 0; field < kFields; ++field) {
    const Layout layout(instance, static_cast<Field>(field));
    // A verifier is given the last player's key share alone.
    const int copies = field == kKeyShares && !shape.signs() ? 1 : kPlayers;
    add_dual_port_ram(bill.unit("memories", copies), count * layout.words(), 8 * layout.word_bytes);
  }
  const MemoryPlacement block{MemoryPlacement::Style::BlockRam, 0, 1, 1};
  bill.path("RAM to port").memory(block).mux(3 * kPlayers + 1).luts(3);
}

}  // namespace

void add_cost(Bill& bill, const Shape& shape) {
  add_hash_units(bill, shape);
  add_mpc(bill, shape);
  add_host_side(bill, shape);
}

}  // namespace pqcsim::picnic::core

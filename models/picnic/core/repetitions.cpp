#include "models/picnic/core/repetitions.hpp"

namespace pqcsim::picnic::core {
namespace {

// The seed RAMs serve two repetitions at once.
constexpr int kTapePort = 0;
constexpr int kCommitmentPort = 1;

/// SystemC nests new modules in any whose name object is alive, so each name must die in here.
template <class HashUnit>
HashUnit numbered(const char* kind, const Shape& shape, int index) {
  return {(kind + std::to_string(index)).c_str(), shape, index};
}

template <class HashUnit>
std::array<HashUnit, kPlayers> three(const char* kind, const Shape& shape) {
  return {numbered<HashUnit>(kind, shape, 0), numbered<HashUnit>(kind, shape, 1),
          numbered<HashUnit>(kind, shape, 2)};
}

}  // namespace

Repetitions::Repetitions(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      instance_(shape.instance),
      overlap_(shape.overlap),
      count_(shape.instance.repetitions),
      tape_units_(three<TapeUnit>("tape_", shape)),
      mpc_("mpc", shape),
      commitment_units_(three<CommitmentUnit>("commitment_", shape)),
      mover_("transcript_mover", shape) {}

void Repetitions::commit(bool runs, bool encrypts, const Registers& registers, Memories& memories) {
  count_busy(runs);
  if (!runs) {
    const Mpc::Start start{Mpc::Mode::Encrypt, 0};
    return mpc_.commit(encrypts ? &start : nullptr, tape_buffer_, registers);
  }
  const bool finishes = finishing();
  const Starts starts = sequence(registers, memories);
  const auto first_player = [&](int repetition) {
    return registers.first_player(std::max(0, repetition));
  };

  for (int lane = 0; lane < registers.lanes(); ++lane) {
    const int taped = player_after(first_player(taped_), lane);
    tape_units_[taped].commit(starts.tapes, memories.data(kSeeds, taped, kTapePort), registers.salt,
                              taped_);
    const int committed = player_after(first_player(committed_), lane);
    commitment_units_[lane].commit(
        starts.commitments, memories.data(kSeeds, committed, kCommitmentPort), committed_views());
  }
  mover_.commit(registers.verifies ? starts.tapes : starts.commitments,
                registers.verifies ? taped_ : committed_, committed_views(), registers, memories);
  const Mpc::Start start{registers.verifies ? Mpc::Mode::Verify : Mpc::Mode::Sign,
                         first_player(simulated_)};
  mpc_.commit(starts.mpc ? &start : nullptr, tape_buffer_, registers);
  if (finishes) reset_registers();
}

bool Repetitions::all_idle() const {
  const auto is_idle = [](const DoubleHash& unit) { return unit.idle(); };
  return std::all_of(tape_units_.begin(), tape_units_.end(), is_idle) &&
         std::all_of(commitment_units_.begin(), commitment_units_.end(), is_idle) && mpc_.idle() &&
         mover_.idle();
}

Repetitions::Starts Repetitions::sequence(const Registers& registers, Memories& memories) {
  Starts starts;
  switch (stage_) {
    case kAddress:
      address_tapes(memories);
      stage_ = kStartTapes;
      break;
    case kStartTapes:
      starts.tapes = true;
      stage_ = kAwaitTapes;
      break;
    case kAwaitTapes:
      if (all_idle()) stage_ = kStartMpc;
      break;
    case kStartMpc:
      starts = start_mpc(registers, memories);
      break;
    case kAwaitMpc:
      if (!mpc_.idle()) break;
      starts.commitments = true;
      starts.tapes = overlap_ == Overlap::Tapes && taped_ + 1 < count_;
      stage_ = kAwaitAll;
      break;
    case kAwaitAll:
      if (!all_idle()) break;
      store(0, registers, memories);
      stage_ = kStore;
      break;
    case kStore:
      store(1, registers, memories);
      stage_ = overlap_ == Overlap::None ? kAddress : kStartMpc;
  }
  taped_ += starts.tapes ? 1 : 0;
  committed_ += starts.commitments ? 1 : 0;
  for (int player = 0; starts.commitments && player < kPlayers; ++player) {
    memories.read({kSeeds, player, committed_}, kCommitmentPort);
  }
  return starts;
}

Repetitions::Starts Repetitions::start_mpc(const Registers& registers, Memories& memories) {
  const bool is_pipelined = overlap_ == Overlap::Full;
  const bool has_more_tapes = taped_ + 1 < count_;
  const Starts starts{is_pipelined && has_more_tapes, simulated_ < taped_, committed_ < simulated_};
  if (is_pipelined) view_buffer_ = mpc_.views();
  if (starts.mpc) {
    ++simulated_;
    gather_tapes(registers, memories);
  }
  if (overlap_ != Overlap::None && has_more_tapes) address_tapes(memories);
  stage_ = is_pipelined ? kAwaitAll : kAwaitMpc;
  return starts;
}

void Repetitions::address_tapes(Memories& memories) const {
  for (int player = 0; player < kPlayers; ++player) {
    memories.read({kSeeds, player, taped_ + 1}, kTapePort);
  }
  memories.read({kKeyShares, 2, taped_ + 1});
}

void Repetitions::gather_tapes(const Registers& registers, const Memories& memories) {
  const int block = instance_.block_bytes();
  const int masks = instance_.transcript_bytes();
  auto& keys = tape_buffer_.key_shares;
  for (int lane = 0; lane < registers.lanes(); ++lane) {
    const int player = player_after(registers.first_player(simulated_), lane);
    const Bytes& tape = tape_units_[player].output();
    tape_buffer_.masks[lane] = to_bits(&tape.at(instance_.tape_bytes(player) - masks), masks);
    if (player < 2) {
      keys[lane] = to_bits(tape.data(), block);
    } else if (registers.verifies) {
      keys[lane] = to_bits(memories.data(kKeyShares, player), block);
    } else {
      keys[lane] = keys[0] ^ keys[1] ^ to_bits(registers.key);
    }
  }
  tape_buffer_.opened_transcript = to_bits(mover_.opened());
}

void Repetitions::store(int word, const Registers& registers, Memories& memories) const {
  if (committed_ < 0) return;
  const int block = instance_.block_bytes();
  const Views& views = committed_views();
  for (int lane = 0; lane < kPlayers; ++lane) {
    const int player = player_after(registers.first_player(committed_), lane);
    if (lane < registers.lanes()) {
      memories.write({kCommitments, player, committed_, word},
                     &commitment_units_[lane].output().at(word * block));
    }
    if (word > 0) continue;
    memories.write({kOutputShares, player, committed_},
                   all_bytes(views.output_shares[lane]).data());
    // The other key shares follow from the seeds.
    if (registers.verifies || player < 2) continue;
    memories.write({kKeyShares, player, committed_}, all_bytes(views.key_shares[lane]).data());
  }
}

void Repetitions::reset_registers() {
  stage_ = kAddress;
  taped_ = simulated_ = committed_ = -1;
}

void Repetitions::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 3);
  probes.add("taped_q", taped_, count_bits(count_));
  probes.add("simulated_q", simulated_, count_bits(count_));
  probes.add("committed_q", committed_, count_bits(count_));
}

}  // namespace pqcsim::picnic::core

#include "models/picnic/core/schedule.hpp"

#include <cmath>

#include "models/picnic/core/protocol.hpp"

namespace pqcsim::picnic::core {
namespace {

/// With their headers.
double segment_words(double bytes) {
  return std::max(1.0, std::ceil(bytes / kSegmentBytes)) + std::ceil(bytes / kWordBytes);
}

int permutation_cycles(const Shape& shape) { return keccak::kRounds / shape.rounds_per_cycle; }

/// A unit's time runs from the cycle that starts it to the one in which it shows done.
int mpc_cycles(const Shape& shape) {
  return 1 + shape.instance.cipher.r * (1 + shape.lowmc.passes);
}

int double_hash_cycles(const Shape& shape, int second_permutations) {
  return 3 + permutation_cycles(shape) * (1 + second_permutations);
}

double seed_cycles(const Shape& shape) {
  const int groups = shape.instance.repetitions + 1;
  const int squeezed = ceil_div(groups * kPlayers * shape.instance.block_bytes(), shape.rate());
  const int permutations = shape.seed_input_bytes() / shape.rate() + squeezed;
  return std::max(2 + permutations * permutation_cycles(shape) + groups, mpc_cycles(shape) + 1);
}

double repetition_cycles(const Shape& shape, bool signs) {
  const int count = shape.instance.repetitions;
  const int mpc = mpc_cycles(shape);
  int tapes = double_hash_cycles(shape, ceil_div(shape.instance.tape_bytes(0), shape.rate()));
  int commitments = double_hash_cycles(shape, shape.commitment_input_bytes() / shape.rate() + 1);
  // Transcripts are stored beside the commitments, and loaded beside the tapes.
  int& moving = signs ? commitments : tapes;
  moving = std::max(moving, shape.transcript_words() + 1);

  const int first_tapes = 2 + tapes;
  const auto step = [](std::initializer_list<int> units) { return std::max(units) + 2; };
  if (shape.overlap == Overlap::None) return count * (first_tapes + mpc + step({commitments}));
  if (shape.overlap == Overlap::Tapes) {
    return first_tapes + count * mpc + (count - 1) * step({commitments, tapes}) +
           step({commitments});
  }
  return first_tapes + step({tapes, mpc}) + (count - 2) * step({tapes, mpc, commitments}) +
         step({mpc, commitments}) + step({commitments});
}

int hash_cycles(const Shape& shape) {
  const Instance& instance = shape.instance;
  const int block = instance.block_bytes();
  const int bytes = kPlayers * instance.repetitions * (block + instance.digest_bytes()) +
                    2 * block + kSaltBytes + shape.message_bytes;
  return ceil_div(bytes, block) + permutation_cycles(shape) * ((bytes + 1) / shape.rate() + 1);
}

}  // namespace

Events mean_events(const Shape& shape, const std::string& operation) {
  if (operation == "keygen") return {};
  const double count = shape.instance.repetitions;
  return {{kSignatureBytes, shape.instance.signature_bytes(2 * count / 3)},
          {kPairsScanned, 4 * count / 3}};
}

Schedule schedule_of(const Shape& shape, const std::string& operation, const Events& events) {
  const int block = shape.instance.block_bytes();
  const double public_key = segment_words(2 * block);
  const double both_keys = public_key + 2 + ceil_div(block, kSecretWordBytes);
  if (operation == "keygen") {
    return {{"load_key", both_keys},
            {"command", 1},
            {"keygen", mpc_cycles(shape) + 1},
            {"output", public_key + 1}};
  }
  const bool signs = operation == "sign";
  const double message = segment_words(shape.message_bytes);
  const double signature = segment_words(events.at(kSignatureBytes));
  Schedule schedule = {{"load_key", signs ? both_keys : public_key},
                       {"command", 1 + message},
                       {signs ? "seeds" : "input", signs ? seed_cycles(shape) : signature},
                       {"output", (signs ? signature : message) + 1}};
  if (events.count(kMalformed) > 0) return schedule;
  const double pairs = events.at(kPairsScanned);
  schedule["repetitions"] = repetition_cycles(shape, signs);
  schedule["hash"] = hash_cycles(shape);
  schedule["challenge"] = pairs + std::floor((pairs - 1) / (4 * shape.instance.digest_bytes())) + 1;
  return schedule;
}

double link_words(const Shape& shape, const std::string& operation) {
  Schedule schedule = schedule_of(shape, operation, mean_events(shape, operation));
  return schedule["command"] + schedule["input"] + schedule["output"];
}

}  // namespace pqcsim::picnic::core

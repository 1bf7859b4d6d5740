#include "models/less/rref/pivot_search.hpp"

#include <cstring>

namespace pqcsim::less::rref {
namespace {

int leftmost_nonzero(const Element* word, const Shape& shape) {
  constexpr int kPerLimb = sizeof(Limb) / sizeof(Element);
  int lane = 0;
  for (Limb group = 0; lane < shape.lanes; lane += kPerLimb) {
    std::memcpy(&group, word + lane, sizeof group);
    if (group != 0) break;
  }
  while (lane < shape.lanes && word[lane] == 0) ++lane;
  return std::min(lane, shape.lanes);
}

}  // namespace

void PivotSearch::commit(const DelayLine<Token>& tokens, const Element* word, bool take) {
  const Token& kept = tokens[shape_.keep_stage];
  const Column candidate{kept.beat, encoded_lane_};
  if (take) {
    best_.ready = best_.pivot.found = false;
  } else if (kept.search) {
    const bool is_better = !best_.pivot.found || candidate.is_left_of(best_.pivot.column);
    if (encoded_lane_ < shape_.lanes && is_better) {
      best_ = {false, {true, candidate}, kept.row, kept.base};
    }
    best_.ready = kept.last;
  }
  encoded_lane_ = flagged_lane_;
  const bool searches = tokens[shape_.write_stage].search;
  if (searches) flagged_lane_ = leftmost_nonzero(word, shape_);
  count_busy(searches);
}

void PivotSearch::probe(Probes& probes) const {
  probes.add("ready_q", best_.ready);
  probes.add("found_q", best_.pivot.found);
  probes.add("beat_q", best_.pivot.column.beat, shape_.beat_bits);
  probes.add("lane_q", best_.pivot.column.lane, shape_.lane_bits);
  probes.add("row_q", best_.row, shape_.row_bits);
}

}  // namespace pqcsim::less::rref

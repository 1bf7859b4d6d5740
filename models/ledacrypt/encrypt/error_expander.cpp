#include "models/ledacrypt/encrypt/error_expander.hpp"

namespace pqcsim::ledacrypt::encrypt {

void ErrorExpander::evaluate(bool wanted, const Stream& error) {
  const bool sees_position = remaining_ != 0 && error.valid;
  const bool is_here =
      sees_position && static_cast<int>(*error.data >> shape_.offset_bits) == address_;
  takes_position_ = wanted && is_here;
  word_valid_ = wanted && (remaining_ == 0 || (sees_position && !is_here));
}

void ErrorExpander::commit(bool starts, bool word_taken, const Stream& error) {
  if (starts) remaining_ = *error.data;
  if (starts || word_taken) {
    address_ = starts ? 0 : address_ + 1;
    std::fill(word_.begin(), word_.end(), 0);
  } else if (takes_position_) {
    put_bits(word_.data(), *error.data & low_mask(shape_.offset_bits), 1, 1);
    --remaining_;
  }
  count_busy(word_taken || takes_position_);
}

void ErrorExpander::probe(Probes& probes) const {
  probes.add("address_q", address_, shape_.address_bits);
  probes.add("remaining_q", remaining_, shape_.weight_bits);
  probes.add_wide("word_q", shape_.bw,
                  [this](Limb* out) { copy_bits(out, 0, word(), 0, shape_.bw); });
}

}  // namespace pqcsim::ledacrypt::encrypt

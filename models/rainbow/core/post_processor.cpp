#include "models/rainbow/core/post_processor.hpp"

namespace pqcsim::rainbow::core {

void PostProcessor::evaluate(const Controller& controller, const PreProcessor& pre_processor,
                             const PolyC& poly_c, Stream& output) {
  output.valid = controller.step().state == State::Reply;
  output.last = state_ == kStatus || !controller.has_result();
  output.data = &data_;
  if (!output.valid) return;

  const bool verifies = pre_processor.verifies();
  const int elements = verifies ? shape_.m : shape_.n;
  last_word_ = word_ == shape_.words_of(elements) - 1;
  std::fill(result_.begin(), result_.end(), 0);
  poly_c.pack_result(verifies, result_.data());
  if (output.last) {
    bool accepted = controller.has_result();
    for (int bit = 0; verifies && bit < shape_.m * shape_.bits; bit += kLimbBits) {
      const int width = std::min(kLimbBits, shape_.m * shape_.bits - bit);
      accepted =
          accepted && get_bits(pre_processor.digest(), bit, width) == result_[bit / kLimbBits];
    }
    data_ = control_word(accepted ? code::kSuccess : code::kFailure, controller.attempts());
  } else if (state_ == kHeader) {
    const unsigned segment = verifies ? code::kDigestSegment : code::kSignatureSegment;
    data_ = control_word(segment | code::kEndsField | code::kEndsInput, shape_.bytes_of(elements));
  } else {
    data_ = result_[word_];
  }
}

void PostProcessor::commit(const Stream& output) {
  count_busy(output.fires());
  if (!output.fires()) return;
  const bool is_data = state_ == kData;
  state_ = output.last ? kHeader : is_data && last_word_ ? kStatus : kData;
  word_ = is_data ? word_ + 1 : 0;
}

void PostProcessor::probe(Probes& probes) const {
  probes.add("state_q", state_, 2);
  probes.add("word_q", word_, index_bits(result_.size()));
}

}  // namespace pqcsim::rainbow::core

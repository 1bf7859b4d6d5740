#include "models/rainbow/core/pre_processor.hpp"

namespace pqcsim::rainbow::core {
namespace {

void shift_in(std::vector<Limb>& words, Limb word) {
  std::copy(words.begin() + 1, words.end(), words.begin());
  words.back() = word;
}

bool ends_field(Limb header) { return (code_of(header) & code::kEndsField) != 0; }

}  // namespace

PreProcessor::PreProcessor(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name), digest_(shape.words_of(shape.m)), signature_(shape.words_of(shape.n)) {}

void PreProcessor::evaluate(Stream& pdi, Stream& sdi, bool idle) {
  sdi.ready = state_ != kInstruction && field_ == kPrivateKey;
  pdi.ready = idle && !sdi.ready;
  const Stream& source = sdi.ready ? sdi : pdi;
  takes_ = source.fires();
  wires_ = {};
  if (!takes_) return;

  const Limb word = wires_.word = *source.data;
  if (state_ == kInstruction) {
    const unsigned opcode = code_of(word);
    wires_.key_is_public = opcode == code::kLoadPublicKey;
    wires_.key_start = wires_.key_is_public || opcode == code::kLoadPrivateKey;
    wires_.refuse = !wires_.key_start && opcode != code::kSign && opcode != code::kVerify;
    return;
  }
  segment_ends_ = state_ == kHeader ? count_of(word) == 0 : bytes_ <= sizeof(Limb);
  field_ends_ = segment_ends_ && (state_ == kHeader ? ends_field(word) : final_);
  wires_.key_valid = state_ == kData && loads_key();
  wires_.start = field_ends_ && !loads_key() && !awaits_signature();
}

void PreProcessor::commit() {
  count_busy(takes_);
  if (!takes_) return;
  const Limb word = wires_.word;
  if (state_ == kInstruction) {
    if (!wires_.refuse) state_ = kHeader;
    field_ = !wires_.key_start ? kDigest : wires_.key_is_public ? kPublicKey : kPrivateKey;
    verifies_ = code_of(word) == code::kVerify;
    return;
  }
  if (state_ == kHeader) {
    bytes_ = count_of(word);
    final_ = ends_field(word);
  } else {
    bytes_ -= sizeof(Limb);
    if (!loads_key()) shift_in(field_ == kDigest ? digest_ : signature_, word);
  }
  state_ = !segment_ends_ ? kData : field_ends_ && !awaits_signature() ? kInstruction : kHeader;
  if (field_ends_ && awaits_signature()) field_ = kSignature;
}

void PreProcessor::probe(Probes& probes) const {
  probes.add("state_q", state_, 2);
  probes.add("field_q", field_, 2);
  probes.add("bytes_q", bytes_, 16);
  probes.add("verifies_q", verifies_);
}

}  // namespace pqcsim::rainbow::core

#include "sim/run/tlm_accelerator.hpp"

#include <cstring>

#include "sim/run/driver.hpp"
#include "sim/run/key_loading.hpp"

namespace pqcsim {

TlmAccelerator::TlmAccelerator(const sc_core::sc_module_name& name, const Design& design, Task task)
    : sc_module(name),
      design_(design),
      task_(std::move(task)),
      interface_(design.interface(task_.params)),
      inputs_(empty_traffic(interface_.inputs)),
      outputs_(empty_traffic(interface_.outputs)),
      words_read_(outputs_.size()) {
  socket.register_b_transport(this, &TlmAccelerator::b_transport);
}

void TlmAccelerator::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const std::uint64_t address = payload.get_address();
  tlm::tlm_response_status status = tlm::TLM_ADDRESS_ERROR_RESPONSE;
  if (payload.is_write() && address == kStart) {
    delay += start();
    status = tlm::TLM_OK_RESPONSE;
  }
  for (std::size_t stream = 0; payload.is_write() && stream < inputs_.size(); ++stream) {
    if (address == data_address(stream)) status = write_packet(inputs_[stream], payload);
  }
  for (std::size_t stream = 0; payload.is_read() && stream < outputs_.size(); ++stream) {
    if (address == data_address(stream)) status = read_packet(stream, payload);
    if (address == length_address(stream)) status = read_length(stream, payload);
  }
  payload.set_response_status(status);
}

sc_core::sc_time TlmAccelerator::start() {
  for (Words& words : outputs_) words.clear();
  std::fill(words_read_.begin(), words_read_.end(), 0);
  Events events = design_.compute(task_, inputs_, outputs_);
  const auto key_seconds = events.extract(kKeySeconds);
  key_seconds_ = key_seconds ? key_seconds.mapped() : 0;
  schedule_ = design_.schedule(task_, events);
  for (Words& words : inputs_) words.clear();
  double cycles = 0;
  for (const auto& phase : schedule_) cycles += phase.second;
  return {cycles / task_.clock_mhz.at(0), sc_core::SC_US};
}

tlm::tlm_response_status TlmAccelerator::write_packet(Words& words,
                                                      const tlm::tlm_generic_payload& payload) {
  const std::size_t word_bytes = words.limbs() * sizeof(Limb);
  const std::size_t bytes = payload.get_data_length();
  if (bytes == 0 || bytes % word_bytes != 0) return tlm::TLM_BURST_ERROR_RESPONSE;
  std::memcpy(words.append(bytes / word_bytes), payload.get_data_ptr(), bytes);
  words.end_packet();
  return tlm::TLM_OK_RESPONSE;
}

std::size_t TlmAccelerator::next_packet_words(std::size_t stream) const {
  return outputs_[stream].packet_size(words_read_[stream]);
}

tlm::tlm_response_status TlmAccelerator::read_length(std::size_t stream,
                                                     tlm::tlm_generic_payload& payload) const {
  const std::uint64_t bytes = next_packet_words(stream) * outputs_[stream].limbs() * sizeof(Limb);
  if (payload.get_data_length() != sizeof bytes) return tlm::TLM_BURST_ERROR_RESPONSE;
  std::memcpy(payload.get_data_ptr(), &bytes, sizeof bytes);
  return tlm::TLM_OK_RESPONSE;
}

tlm::tlm_response_status TlmAccelerator::read_packet(std::size_t stream,
                                                     tlm::tlm_generic_payload& payload) {
  const std::size_t words = next_packet_words(stream);
  const std::size_t bytes = words * outputs_[stream].limbs() * sizeof(Limb);
  if (bytes == 0 || payload.get_data_length() != bytes) return tlm::TLM_BURST_ERROR_RESPONSE;
  std::memcpy(payload.get_data_ptr(), outputs_[stream][words_read_[stream]], bytes);
  words_read_[stream] += words;
  return tlm::TLM_OK_RESPONSE;
}

}  // namespace pqcsim

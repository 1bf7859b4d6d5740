#include "sim/hardware/pin_adapter.hpp"

#include "sim/design/error.hpp"

namespace pqcsim {
namespace {

constexpr int kDigitBits = 32;  // of sc_bv's storage

void require_fit(const StreamSpec& stream) {
  if (stream.width > PinAdapter::kDataBits) {
    throw InputError(text("the stream '", stream.name, "' has ", stream.width,
                          " bits; SystemC ports carry at most ", PinAdapter::kDataBits));
  }
}

}  // namespace

PinAdapter::PinAdapter(const sc_core::sc_module_name& name, Interface interface, Top& top)
    : sc_module(name),
      clk_i(interface.clocks.size()),
      inputs(interface.inputs.size()),
      outputs(interface.outputs.size()),
      interface_(std::move(interface)),
      top_(top) {
  for (const StreamSpec& stream : interface_.outputs) require_fit(stream);
  for (const StreamSpec& stream : interface_.inputs) {
    require_fit(stream);
    input_words_.emplace_back(limbs_for(stream.width));
  }
  top_.reset();

  SC_METHOD(react);
  for (auto& clock : clk_i) sensitive << clock.pos();
  for (auto& ports : inputs) sensitive << ports.valid_i << ports.last_i << ports.data_i;
  for (auto& ports : outputs) sensitive << ports.ready_i;
}

void PinAdapter::react() {
  read_inputs();
  Domains rising = 0;
  for (std::size_t domain = 0; domain < clk_i.size(); ++domain) {
    if (clk_i[domain].posedge()) rising |= 1U << domain;
  }
  if (rising != 0 && !rst_ni.read()) {
    top_.reset();
  } else if (rising != 0) {
    top_.evaluate(rising);
    top_.commit(rising);
  }
  top_.evaluate(kMainDomain);
  write_outputs();
}

void PinAdapter::read_inputs() {
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    std::vector<Limb>& word = input_words_[index];
    std::fill(word.begin(), word.end(), 0);
    const int width = interface_.inputs[index].width;
    for (int bit = 0; bit < width; bit += kDigitBits) {
      const int bits = std::min(kDigitBits, width - bit);
      const Limb digit = inputs[index].data_i.read().get_word(bit / kDigitBits);
      put_bits(word.data(), bit, bits, digit & low_mask(bits));
    }
    top_.pins.in[index] = {word.data(), inputs[index].valid_i.read(), false,
                           inputs[index].last_i.read()};
  }
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    top_.pins.out[index].ready = outputs[index].ready_i.read();
  }
}

void PinAdapter::write_outputs() {
  phase_o.write(top_.pins.phase);
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    inputs[index].ready_o.write(top_.pins.in[index].ready);
  }
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const Stream& stream = top_.pins.out[index];
    outputs[index].valid_o.write(stream.valid);
    outputs[index].last_o.write(stream.last);
    if (!stream.valid) continue;
    Data data;
    for (int bit = 0; bit < interface_.outputs[index].width; bit += kDigitBits) {
      data.set_word(bit / kDigitBits, get_bits(stream.data, bit, kDigitBits));
    }
    outputs[index].data_o.write(data);
  }
}

}  // namespace pqcsim

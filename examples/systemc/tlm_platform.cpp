// A platform of your own, in which a processor hashes "abc" on pqcsim's Keccak through TLM-2.0.
#include <iostream>
#include <tlm_utils/simple_initiator_socket.h>

#include "sim/run/job.hpp"
#include "sim/run/tlm_accelerator.hpp"

namespace {

using pqcsim::TlmAccelerator;

class Processor : public sc_core::sc_module {
 public:
  Processor(const sc_core::sc_module_name& name, const pqcsim::Job& job)
      : sc_module(name), job_(job) {
    SC_THREAD(run);
  }

  tlm_utils::simple_initiator_socket<Processor, 64> socket{"socket"};

 private:
  SC_HAS_PROCESS(Processor);

  void run() {
    // The job knows how its operands become words; real software would do that itself.
    pqcsim::Script script = job_.script(job_.task());
    for (std::size_t stream = 0; stream < script.inputs.size(); ++stream) {
      pqcsim::Words& words = script.inputs[stream];
      for (std::size_t first = 0; first < words.size(); first += words.packet_size(first)) {
        access(tlm::TLM_WRITE_COMMAND, TlmAccelerator::data_address(stream), words[first],
               words.packet_size(first) * words.limbs());
      }
    }
    pqcsim::Limb scratch = 0;
    access(tlm::TLM_WRITE_COMMAND, TlmAccelerator::kStart, &scratch, 1);

    access(tlm::TLM_READ_COMMAND, TlmAccelerator::length_address(0), &scratch, 1);
    const std::size_t limbs = scratch / sizeof(pqcsim::Limb);
    pqcsim::Traffic reply = pqcsim::empty_traffic(script.interface.outputs);
    access(tlm::TLM_READ_COMMAND, TlmAccelerator::data_address(0),
           reply[0].append(limbs / reply[0].limbs()), limbs);
    reply[0].end_packet();
    std::cout << job_.design().decode(job_.task(), reply) << " at " << sc_core::sc_time_stamp()
              << '\n';
  }

  void access(tlm::tlm_command command, std::uint64_t address, pqcsim::Limb* data,
              std::size_t limbs) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(data));
    payload.set_data_length(limbs * sizeof(pqcsim::Limb));
    payload.set_streaming_width(payload.get_data_length());
    sc_core::sc_time delay;
    socket->b_transport(payload, delay);
    if (payload.is_response_error()) SC_REPORT_ERROR(name(), payload.get_response_string().c_str());
    wait(delay);
  }

  const pqcsim::Job& job_;
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
  constexpr double kClockMhz = 200;
  const pqcsim::Job job("keccak.shake", {{"variant", "shake128"}}, "hash", {{"message", "616263"}});
  TlmAccelerator accelerator("accelerator", job.design(), job.task({kClockMhz}));
  Processor processor("processor", job);
  processor.socket.bind(accelerator.socket);
  sc_core::sc_start();
  return 0;
}

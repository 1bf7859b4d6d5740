#include "sim/axi/wrapper.hpp"

#include "sim/axi/units.hpp"

namespace pqcsim::axi {
namespace {

class Wrapper final : public Top {
 public:
  Wrapper(const sc_core::sc_module_name& name, const Shape& shape, const Interface& core,
          const std::function<std::unique_ptr<Top>()>& build_core)
      : Top(name),
        router_("router", core.inputs.size()),
        scatter_("scatter", core.outputs[0].width, shape.width),
        core_(build_core()) {
    for (std::size_t stream = 0; stream < core.inputs.size(); ++stream) {
      const StreamSpec& spec = core.inputs[stream];
      Lane& lane = lanes_.emplace_back();
      lane.gather =
          std::make_unique<Gather>((spec.name + "_gather").c_str(), spec.width, shape.width);
      if (shape.depths[stream] == 0) continue;
      lane.fifo =
          std::make_unique<Fifo>((spec.name + "_fifo").c_str(), spec.width, shape.depths[stream]);
    }
  }

  void evaluate(Domains domains) override {
    for (std::size_t stream = 0; stream < lanes_.size(); ++stream) {
      const Lane& lane = lanes_[stream];
      const bool ready = core_->pins.in[stream].ready;
      core_->pins.in[stream] = lane.fifo ? lane.fifo->word() : lane.gather->word(false);
      core_->pins.in[stream].ready = ready;
    }
    core_->pins.out[0].ready = scatter_.takes_word(pins.out[0].ready);
    core_->evaluate(domains);
    pins.phase = core_->pins.phase;
    pins.out[0] = scatter_.beat(core_->pins.out[0], pins.out[0].ready);
    pins.in[0].ready = !router_.in_packet() ||
                       lanes_[router_.stream()].gather->is_ready(takes_word(router_.stream()));
  }

  void commit(Domains domains) override {
    const Pins settled = core_->pins;
    core_->commit(domains);
    if ((domains & kMainDomain) == 0) return;
    bool completes_word = false;
    for (std::size_t stream = 0; stream < lanes_.size(); ++stream) {
      const Lane& lane = lanes_[stream];
      const bool is_chosen = router_.in_packet() && router_.stream() == stream;
      const bool is_taken = lane.fifo ? lane.fifo->has_room() : settled.in[stream].ready;
      if (is_chosen) completes_word = lane.gather->completes_word();
      if (lane.fifo) lane.fifo->commit(lane.gather->word(is_taken), settled.in[stream].ready);
      lane.gather->commit(
          {pins.in[0].data, is_chosen && pins.in[0].valid, pins.in[0].ready, router_.last()},
          is_taken);
    }
    router_.commit(pins.in[0], completes_word);
    scatter_.commit(pins.out[0].fires());
  }

 private:
  struct Lane {
    std::unique_ptr<Gather> gather;
    std::unique_ptr<Fifo> fifo;
  };

  bool takes_word(std::size_t stream) const {
    return lanes_[stream].fifo ? lanes_[stream].fifo->has_room() : core_->pins.in[stream].ready;
  }

  Router router_;
  Scatter scatter_;
  std::vector<Lane> lanes_;
  std::unique_ptr<Top> core_;
};

}  // namespace

std::unique_ptr<Top> build_wrapper(const Shape& shape, const Interface& core,
                                   const std::function<std::unique_ptr<Top>()>& build_core) {
  return std::make_unique<Wrapper>("axis", shape, core, build_core);
}

}  // namespace pqcsim::axi

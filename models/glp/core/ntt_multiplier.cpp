#include "models/glp/core/ntt_multiplier.hpp"

namespace pqcsim::glp::core {

NttMultiplier::NttMultiplier(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      n_(shape.scheme.n),
      p_(shape.scheme.p),
      transformer_("transformer", shape.ntt(), kFrontDomain),
      y1_(n_),
      y2_(n_),
      result_(n_) {}

void NttMultiplier::commit(const Request& request) {
  if (stage_ == Stage::kRun) {
    run();
    if (!request.clear) return;
  } else if (request.read) {
    result_.read(request.read_index);
    y1_.read(request.read_index);
    y2_.read(request.read_index);
  }
  if (request.write_y1) y1_.write(request.write_index, request.y1);
  if (request.write_y2) y2_.write(request.write_index, request.y2);

  // The transformer works on y1 in its place a, and keeps our a in its place b.
  lattice::ntt::Transformer::Request inner;
  inner.clear = request.clear;
  inner.start = request.start;
  inner.keeps_b = !has_new_a_;
  inner.write_a = request.write_y1;
  inner.write_b = request.write_a;
  inner.index = request.write_index;
  inner.a = residue(request.y1);
  inner.b = request.a;
  transformer_.commit(inner);

  has_new_a_ = !request.start && (has_new_a_ || request.write_a);
  if (request.clear) {
    reset_registers();
  } else if (request.start) {
    stage_ = Stage::kRun;
    accumulates_ = request.accumulate;
    fetch_index_ = 0;
  }
}

void NttMultiplier::run() {
  transformer_.running() ? transformer_.run() : add();
  count_busy(true);
}

void NttMultiplier::add() {
  const int retire_index = fetch_index_ - Shape::kAddLatency;
  if (retire_index >= 0) result_.write(retire_index, residue(product_ + addend_ - p_));
  if (retire_index == n_ - 1) stage_ = Stage::kDone;
  product_ = transformer_.value();
  addend_ = accumulates_ ? result_.read_data() : residue(y2_.read_data());

  lattice::ntt::Transformer::Request fetch;
  fetch.read = true;
  fetch.index = fetch_index_++ & (n_ - 1);
  transformer_.commit(fetch);
  y2_.read(fetch.index);
  result_.read(fetch.index);
}

void NttMultiplier::reset_registers() { stage_ = Stage::kIdle; }

void NttMultiplier::probe(Probes& probes) const {
  probes.add("stage_q", stage_, 2);
  probes.add("has_new_a_q", has_new_a_);
  probes.add("fetch_index_q", fetch_index_, index_bits(n_) + 1);
}

}  // namespace pqcsim::glp::core

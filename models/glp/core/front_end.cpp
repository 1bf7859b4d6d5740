#include "models/glp/core/front_end.hpp"

namespace pqcsim::glp::core {

FrontEnd::FrontEnd(const sc_core::sc_module_name& name, const Shape& shape)
    : Unit(name),
      shape_(shape),
      loader_("loader", shape.scheme.n),
      copier_("copier", shape.scheme.n) {
  if (shape.signer) sampler_.emplace("sampler", shape);
  for (int index = 0; index < shape.multipliers; ++index) {
    const std::string own_name = "multiplier_" + std::to_string(index);
    if (shape.has_ntt()) {
      ntt_multipliers_.push_back(std::make_unique<NttMultiplier>(own_name.c_str(), shape));
    } else {
      multipliers_.push_back(
          std::make_unique<Multiplier>(own_name.c_str(), shape.multiplier, kFrontDomain));
    }
  }
}

void FrontEnd::commit(const Fifo& mailbox, const Fifo& buffer, const Seed& seed,
                      Fifo::Access& mailbox_read, Fifo::Access& buffer_write) {
  if (shape_.has_ntt()) {
    commit_with(ntt_multipliers_, mailbox, buffer, seed, mailbox_read, buffer_write);
  } else {
    commit_with(multipliers_, mailbox, buffer, seed, mailbox_read, buffer_write);
  }
}

template <class Multipliers>
void FrontEnd::commit_with(const Multipliers& multipliers, const Fifo& mailbox, const Fifo& buffer,
                           const Seed& seed, Fifo::Access& mailbox_read,
                           Fifo::Access& buffer_write) {
  const auto offered = static_cast<Job>(mailbox.tag());
  const bool loads = mailbox.has_entry() && loader_.idle() &&
                     (offered != Job::SecondPass || multipliers[0]->stage() == Multiplier::kDone);
  const bool restart = loads && offered != Job::SecondPass;
  const bool is_signing = job_ == Job::Candidates && loader_.idle();
  const bool samples = is_signing && multipliers[fill_turn_]->stage() == Multiplier::kIdle;
  const auto& source = *multipliers[copy_turn_];
  const bool copies = copier_.idle() && source.stage() == Multiplier::kDone && buffer.has_room() &&
                      job_ != Job::FirstPass && loader_.idle();
  const bool filled = sampler_ && sampler_->finishes();
  const bool copied = copier_.finishes();

  mailbox_read = {true, loader_.reads(), loader_.read_index(), loader_.finishes()};
  buffer_write = {true,
                  copier_.writes(),
                  copier_.write_index(),
                  copied,
                  {source.result(), source.y1(), source.y2()},
                  epoch_ ? 1 : 0};
  count_busy(job_ == Job::Candidates || multipliers[0]->stage() != Multiplier::kIdle ||
             !loader_.idle());

  commit_multipliers(multipliers, mailbox, restart);
  if (sampler_) sampler_->commit(restart, samples, seed);
  loader_.commit(loads);
  copier_.commit(copies);
  if (filled) fill_turn_ = next_turn(fill_turn_);
  if (copied && is_signing) copy_turn_ = next_turn(copy_turn_);
  if (loads) job_ = offered;
  if (!restart) return;
  epoch_ = !epoch_;
  fill_turn_ = copy_turn_ = 0;
  copier_.reset_registers();
}

template <class Multipliers>
void FrontEnd::commit_multipliers(const Multipliers& multipliers, const Fifo& mailbox,
                                  bool restart) {
  const bool samples = sampler_ && sampler_->writes();
  if (!samples && !restart && !loader_.writes() && copier_.idle()) {
    for (const auto& multiplier : multipliers) multiplier->commit();
    return;
  }
  Multiplier::Request request;
  request.accumulate = job_ == Job::SecondPass;
  request.write_a = loader_.writes();
  request.a = mailbox.read_data().r;
  request.write_index = samples ? sampler_->count() & (shape_.scheme.n - 1) : loader_.write_index();
  request.y1 = samples ? sampler_->value() : mailbox.read_data().y1;
  request.y2 = samples ? sampler_->value() : mailbox.read_data().y2;
  request.read_index = copier_.read_index();
  for (int index = 0; index < shape_.multipliers; ++index) {
    const bool is_filled = samples && index == fill_turn_;
    request.write_y1 = loader_.writes() || (is_filled && sampler_->count() < shape_.scheme.n);
    request.write_y2 = loader_.writes() || (is_filled && sampler_->count() >= shape_.scheme.n);
    request.start = (is_filled && sampler_->finishes()) ||
                    (index == 0 && loader_.finishes() && job_ != Job::Candidates);
    request.read = index == copy_turn_ && copier_.reads();
    request.clear = restart || (index == copy_turn_ && copier_.finishes());
    multipliers[index]->commit(request);
  }
}

void FrontEnd::reset_registers() {
  job_ = Job::Product;
  epoch_ = false;
  fill_turn_ = copy_turn_ = 0;
}

void FrontEnd::probe(Probes& probes) const {
  probes.add("job_q", job_, 2);
  probes.add("epoch_q", epoch_);
  probes.add("fill_turn_q", fill_turn_, index_bits(shape_.multipliers));
  probes.add("copy_turn_q", copy_turn_, index_bits(shape_.multipliers));
}

}  // namespace pqcsim::glp::core

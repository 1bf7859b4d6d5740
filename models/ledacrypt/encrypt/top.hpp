#pragma once

#include <memory>
#include <vector>

#include "models/ledacrypt/encrypt/error_expander.hpp"
#include "models/ledacrypt/encrypt/sequencer.hpp"

namespace pqcsim::ledacrypt::encrypt {

/// Either multiplier, with the streams routed to it and the error added to what leaves.
class EncryptTop final : public Top {
 public:
  EncryptTop(const sc_core::sc_module_name& name, const Params& params);

  void evaluate(Domains domains) override;
  void commit(Domains domains) override;

 private:
  void route_load();
  /// Sends `words` plus the expanded error; returns whether a word crosses.
  bool send_sum(const Stream& words);

  const Shape shape_;
  Sequencer sequencer_;
  ErrorExpander expander_;
  std::unique_ptr<Top> multiplier_;
  Limb command_ = 0;
  std::vector<Limb> sum_;
  bool word_taken_ = false;
};

}  // namespace pqcsim::ledacrypt::encrypt

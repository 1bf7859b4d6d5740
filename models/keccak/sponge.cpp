#include "models/keccak/sponge.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "sim/math/dispatch.hpp"

namespace pqcsim::keccak {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are read as bytes in place");

using FourLanes [[gnu::vector_size(32)]] = std::uint64_t;

template <class Lane>
void permute_lanes(Lanes<Lane>* state) {
  Lanes<Lane> other;
  for (int round = 0; round < kRounds; round += 2) {
    apply_round(other, *state, round);
    apply_round(*state, other, round + 1);
  }
}

void permute_four(std::array<State*, 4> states) {
  Lanes<FourLanes> lanes;
  for (int lane = 0; lane < kLanes; ++lane) {
    lanes[lane] =
        FourLanes{(*states[0])[lane], (*states[1])[lane], (*states[2])[lane], (*states[3])[lane]};
  }
  permute_lanes(&lanes);
  for (int lane = 0; lane < kLanes; ++lane) {
    for (int way = 0; way < 4; ++way) (*states[way])[lane] = lanes[lane][way];
  }
}

}  // namespace

void permute(State& state) { vectorised<permute_lanes<std::uint64_t>>(&state); }

void Sponge::next_block() {
  permute(state_);
  ++permutations_;
  offset_ = 0;
}

Sponge& Sponge::absorb(const std::uint8_t* bytes, std::size_t count) {
  if (squeezing_) throw std::logic_error("a sponge cannot absorb once it has been squeezed");
  const std::size_t rate = variant_.rate_bytes;
  while (count > 0) {
    const std::size_t taken = std::min(count, rate - offset_);
    std::uint8_t* const target = state_bytes() + offset_;
    for (std::size_t i = 0; i < taken; ++i) target[i] ^= bytes[i];
    bytes += taken;
    count -= taken;
    offset_ += taken;
    if (offset_ == rate) next_block();
  }
  return *this;
}

Sponge& Sponge::absorb_integer(std::uint64_t value, int count) {
  return absorb(reinterpret_cast<const std::uint8_t*>(&value), count);
}

void Sponge::pad() {
  state_bytes()[offset_] ^= variant_.suffix;
  state_bytes()[variant_.rate_bytes - 1] ^= 0x80;
  offset_ = variant_.rate_bytes;
  squeezing_ = true;
}

void Sponge::squeeze(std::uint8_t* bytes, std::size_t count) {
  if (!squeezing_) pad();
  const std::size_t rate = variant_.rate_bytes;
  while (count > 0) {
    if (offset_ == rate) next_block();
    const std::size_t taken = std::min(count, rate - offset_);
    std::memcpy(bytes, state_bytes() + offset_, taken);
    bytes += taken;
    count -= taken;
    offset_ += taken;
  }
}

std::vector<std::uint8_t> Sponge::squeeze(std::size_t count) {
  std::vector<std::uint8_t> bytes(count);
  squeeze(bytes.data(), count);
  return bytes;
}

std::uint64_t Sponge::squeeze_integer(int count) {
  std::uint64_t value = 0;
  squeeze(reinterpret_cast<std::uint8_t*>(&value), count);
  return value;
}

void Sponge::squeeze_four(std::array<Sponge, 4>& sponges, const std::array<std::uint8_t*, 4>& bytes,
                          std::size_t count) {
  const int rate = sponges[0].variant_.rate_bytes;
  std::array<State*, 4> states{};
  for (int way = 0; way < 4; ++way) {
    if (sponges[way].squeezing_ || sponges[way].variant_.rate_bytes != rate) {
      throw std::logic_error("squeeze_four needs four absorbing sponges of one rate");
    }
    sponges[way].pad();
    states[way] = &sponges[way].state_;
  }
  for (std::size_t done = 0; done < count; done += rate) {
    vectorised<permute_four>(states);
    for (int way = 0; way < 4; ++way) {
      Sponge& sponge = sponges[way];
      ++sponge.permutations_;
      sponge.offset_ = std::min<std::size_t>(rate, count - done);
      std::memcpy(bytes[way] + done, sponge.state_bytes(), sponge.offset_);
    }
  }
}

}  // namespace pqcsim::keccak

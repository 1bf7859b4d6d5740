#pragma once

#include <vector>

#include "models/glp/core/shape.hpp"
#include "sim/design/words.hpp"

// The packets of the core's two streams.
namespace pqcsim::glp::core {

enum class Command { Keygen, SignWithKey, SignNext, Verify };

/// What the multipliers are to do with an entry of the mailbox: the tag that crosses with it.
enum class Job { Product, Candidates, SecondPass, FirstPass };

/// The first word of a request.
struct Header {
  /// The bits of the engine's number that lie below the message's length; any others lie above it.
  static constexpr int kLowEngineBits = 6;

  static Header unpack(Limb word, int engines = 1 << kLowEngineBits);
  Limb pack() const;

  Command command = Command::Keygen;
  bool malformed = false;  ///< the host could not split the signature into its fields
  int engine = 0;
  int message_bytes = 0;
};

struct Request {
  std::size_t words_before_columns() const {
    return 1 + prefix.size() + seed.size() + claim.size();
  }

  Header header;
  Bytes prefix;        ///< the purpose byte and the message; none in key generation
  Bytes seed;          ///< with a new key: 32 bytes, then the first counter's 8
  Bytes claim;         ///< the hash in a signature to verify
  Columns columns;     ///< a with s1 and s2, or with a signature
  Columns public_key;  ///< t, to verify
};

inline constexpr int kSeedAndCounterBytes = Scheme::kSeedBytes + 8;
std::uint64_t counter_of(const Bytes& seed);
void set_counter(Bytes& seed, std::uint64_t counter);

/// An engine sends one of these for each attempt: a record, then any columns.
struct Reply {
  int engine = 0;
  Attempt attempt;  ///< in key generation, its `signature` holds t, s1 and s2
  bool is_last = true;
};

/// Fields are read as unsigned; s1 and s2 need `sign_extend`.
Column unpack_column(const Shape& shape, const Limb* word);
void pack_column(const Shape& shape, const Column& column, Limb* word);
void pack_record(const Shape& shape, Verdict verdict, int last_column, const Limb* digest,
                 Limb* word);

void append_request(const Shape& shape, const Request& request, Words& words);
std::vector<Request> read_requests(const Shape& shape, const Words& words);
void append_reply(const Shape& shape, const Reply& reply, Words& words);
std::vector<Reply> read_replies(const Shape& shape, const Words& words);

}  // namespace pqcsim::glp::core

#include "models/glp/core/protocol.hpp"

#include "sim/design/error.hpp"

namespace pqcsim::glp::core {

Header Header::unpack(Limb word, int engines) {
  int engine = get_bits(&word, 3, kLowEngineBits);
  if (engines > 1 << kLowEngineBits) {
    engine |= get_bits(&word, 25, index_bits(engines) - kLowEngineBits) << kLowEngineBits;
  }
  return {static_cast<Command>(word & 3), (word & 4) != 0, engine,
          static_cast<int>(get_bits(&word, 9, 16))};
}

Limb Header::pack() const {
  return static_cast<Limb>(command) | (malformed ? 4 : 0) |
         (engine & low_mask(kLowEngineBits)) << 3 | message_bytes << 9 |
         (engine >> kLowEngineBits) << 25;
}

std::uint64_t counter_of(const Bytes& seed) {
  return bytes_to_limbs(seed).at(Scheme::kSeedBytes / sizeof(Limb));
}

void set_counter(Bytes& seed, std::uint64_t counter) {
  seed.resize(kSeedAndCounterBytes);
  unpack_fields(&seed[Scheme::kSeedBytes], &counter, sizeof counter, 8);
}

Column unpack_column(const Shape& shape, const Limb* word) {
  const int low = shape.scheme.residue_bits;
  Column column;
  column.residue = get_bits(word, 0, low);
  column.first = get_bits(word, low, shape.y_bits);
  column.second = get_bits(word, low + shape.y_bits, shape.y_bits);
  column.tag = get_bits(word, shape.entry_bits, 2);
  return column;
}

void pack_column(const Shape& shape, const Column& column, Limb* word) {
  const int low = shape.scheme.residue_bits;
  put_bits(word, 0, low, column.residue);
  put_bits(word, low, shape.y_bits, column.first & low_mask(shape.y_bits));
  put_bits(word, low + shape.y_bits, shape.y_bits, column.second & low_mask(shape.y_bits));
  put_bits(word, shape.entry_bits, 2, column.tag);
}

void pack_record(const Shape& shape, Verdict verdict, int last_column, const Limb* digest,
                 Limb* word) {
  put_bits(word, 0, 2, static_cast<Limb>(verdict));
  put_bits(word, 2, shape.index_bits, last_column);
  copy_bits(word, 2 + shape.index_bits, digest, 0, 8 * shape.scheme.hash_bytes);
}

void append_request(const Shape& shape, const Request& request, Words& words) {
  words.push(request.header.pack());
  for (const Bytes* bytes : {&request.prefix, &request.seed, &request.claim}) {
    for (const std::uint8_t byte : *bytes) words.push(byte);
  }
  for (const Columns* columns : {&request.columns, &request.public_key}) {
    for (const Column& column : *columns) pack_column(shape, column, words.append());
  }
  words.end_packet();
}

std::vector<Request> read_requests(const Shape& shape, const Words& words) {
  std::size_t next = 0;
  const auto take = [&] {
    if (next == words.size()) throw SimulationError("a request ends before its last word");
    return words[next++];
  };
  std::vector<Request> requests;
  while (next < words.size()) {
    Request& request = requests.emplace_back();
    request.header = Header::unpack(*take(), shape.engines);
    const Command command = request.header.command;
    request.prefix.resize(command == Command::Keygen ? 0 : 1 + request.header.message_bytes);
    request.seed.resize(command == Command::SignWithKey ? kSeedAndCounterBytes : 0);
    request.claim.resize(command == Command::Verify ? shape.scheme.hash_bytes : 0);
    request.columns.resize(command == Command::SignNext ? 0 : shape.scheme.n);
    request.public_key.resize(command == Command::Verify ? shape.scheme.n : 0);
    for (Bytes* bytes : {&request.prefix, &request.seed, &request.claim}) {
      for (std::uint8_t& byte : *bytes) byte = *take();
    }
    for (Columns* columns : {&request.columns, &request.public_key}) {
      for (Column& column : *columns) column = unpack_column(shape, take());
    }
  }
  return requests;
}

void append_reply(const Shape& shape, const Reply& reply, Words& words) {
  const auto tagged_word = [&] {
    Limb* const word = words.append();
    put_bits(word, shape.payload_bits, shape.engine_bits, reply.engine);
    return word;
  };
  const Attempt& attempt = reply.attempt;
  std::vector<Limb> digest = bytes_to_limbs(attempt.hash);
  digest.resize(limbs_for(8 * shape.scheme.hash_bytes));
  pack_record(shape, attempt.verdict, std::max(0, attempt.columns - 1), digest.data(),
              tagged_word());
  for (const Column& column : attempt.signature) pack_column(shape, column, tagged_word());
  if (reply.is_last) words.end_packet();
}

std::vector<Reply> read_replies(const Shape& shape, const Words& words) {
  std::vector<Reply> replies;
  for (std::size_t next = 0; next < words.size(); ++next) {
    Reply& reply = replies.emplace_back();
    Attempt& attempt = reply.attempt;
    const Limb* const record = words[next];
    reply.engine = get_bits(record, shape.payload_bits, shape.engine_bits);
    attempt.verdict = static_cast<Verdict>(get_bits(record, 0, 2));
    attempt.columns = get_bits(record, 2, shape.index_bits) + 1;
    for (int byte = 0; byte < shape.scheme.hash_bytes; ++byte) {
      attempt.hash.push_back(get_bits(record, 2 + shape.index_bits + 8 * byte, 8));
    }
    if (attempt.verdict == Verdict::Accept && !words.is_last(next)) {
      if (words.packet_size(next + 1) != static_cast<std::size_t>(shape.scheme.n)) {
        throw SimulationError("a reply does not have n columns");
      }
      for (int i = 0; i < shape.scheme.n; ++i) {
        attempt.signature.push_back(unpack_column(shape, words[++next]));
      }
    }
    reply.is_last = words.is_last(next);
  }
  return replies;
}

}  // namespace pqcsim::glp::core

#include "models/glp/core/work.hpp"

#include "models/glp/sampling.hpp"
#include "sim/design/error.hpp"

namespace pqcsim::glp::core {
namespace {

template <class Field>
Poly each_of(const Columns& columns, Field field) {
  Poly poly(columns.size());
  std::transform(columns.begin(), columns.end(), poly.begin(), field);
  return poly;
}

Poly residues_of(const Columns& columns) {
  return each_of(columns, [](const Column& column) { return column.residue; });
}

Entry key_of(const Columns& columns, int y_bits) {
  return {
      residues_of(columns),
      each_of(columns, [=](const Column& column) { return sign_extend(column.first, y_bits); }),
      each_of(columns, [=](const Column& column) { return sign_extend(column.second, y_bits); })};
}

}  // namespace

std::vector<Order> orders_for(const Shape& shape, const Request& request) {
  const Scheme& scheme = shape.scheme;
  const Command command = request.header.command;
  if (command == Command::SignNext) return {};
  if (command != Command::Verify) {
    const Job job = command == Command::Keygen ? Job::Product : Job::Candidates;
    return {{job, key_of(request.columns, shape.y_bits), request.seed}};
  }
  const Entry first{
      residues_of(request.columns),
      each_of(request.columns, [&](const Column& column) { return column.first - scheme.bound; }),
      each_of(request.columns,
              [&](const Column& column) { return compressed_z2(scheme, column); })};
  Entry second{residues_of(request.public_key), Poly(scheme.n), {}};
  for (const Term& term : challenge(scheme, request.claim)) {
    second.y1[term.position] = term.negative ? 1 : -1;
  }
  return {{Job::FirstPass, first, {}}, {Job::SecondPass, second, {}}};
}

void Responder::take_key(const Request& request) {
  const Command command = request.header.command;
  if (command == Command::SignWithKey) {
    const Entry key = key_of(request.columns, y_bits_);
    s1_.emplace(key.y1);
    s2_.emplace(key.y2);
  } else if (command != Command::SignNext) {
    s1_.reset();
  } else if (!s1_) {
    throw SimulationError("an engine was asked for its next signature, but holds no key");
  }
}

Reply Responder::respond(const Request& request, const Entry& entry) const {
  Reply reply;
  reply.engine = request.header.engine;
  if (request.header.command == Command::Keygen) {
    for (int i = 0; i < scheme_.n; ++i) {
      reply.attempt.signature.push_back({entry.r[i], entry.y1[i], entry.y2[i]});
    }
  } else if (request.header.command == Command::Verify) {
    const auto in_range = [&](const Column& column) {
      return column.first < scheme_.divisor &&
             std::abs(compressed_z2(scheme_, column)) <= scheme_.bound;
    };
    const bool valid = !request.header.malformed &&
                       std::all_of(request.columns.begin(), request.columns.end(), in_range) &&
                       hash_high_parts(scheme_, request.prefix, entry.r) == request.claim;
    reply.attempt.verdict = valid ? Verdict::Accept : Verdict::Invalid;
  } else if (s1_ && s2_) {
    reply.attempt = attempt_signature(scheme_, *s1_, *s2_, request.prefix, entry);
    reply.is_last = reply.attempt.verdict == Verdict::Accept;
  }
  return reply;
}

Events answer_in_turn(const Shape& shape, const std::vector<Request>& requests, Words& replies) {
  const Ring ring(shape.scheme.n, shape.scheme.p);
  Responder responder(shape);
  std::optional<MaskSource> source;
  Ring::Factors a;
  Entry entry;
  Events events = {{"attempts", 0}, {"columns", 0}};
  for (const Request& request : requests) {
    responder.take_key(request);
    for (const auto& [job, operands, seed] : orders_for(shape, request)) {
      a = ring.prepare(operands.r);
      source.reset();
      if (job == Job::Candidates) {
        source.emplace(shape.scheme, Bytes(seed.data(), &seed[Scheme::kSeedBytes]),
                       counter_of(seed));
      }
      const Poly& addend = job == Job::SecondPass ? entry.r : operands.y2;
      entry = {ring.multiply_add(a, operands.y1, addend), operands.y1, operands.y2};
    }
    for (bool is_answered = false; !is_answered; ++events["attempts"]) {
      if (source) {
        const Masks masks = source->next();
        entry = {ring.multiply_add(a, masks.y1, masks.y2), masks.y1, masks.y2};
      }
      const Reply reply = responder.respond(request, entry);
      append_reply(shape, reply, replies);
      events["columns"] += reply.attempt.columns;
      is_answered = reply.is_last;
    }
  }
  return events;
}

}  // namespace pqcsim::glp::core

#include <nlohmann/json.hpp>

#include "models/less/core/cost.hpp"
#include "models/less/core/schedule.hpp"
#include "models/less/core/scheme.hpp"
#include "models/less/core/sources.hpp"
#include "models/less/core/top.hpp"
#include "models/less/rref/parts.hpp"
#include "sim/design/error.hpp"
#include "sim/design/memory_limit.hpp"
#include "sim/design/registry.hpp"

namespace pqcsim::less::core {
namespace {

Op op_of(const Task& task) {
  return task.operation == "sign" ? Op::Sign : task.operation == "verify" ? Op::Verify : Op::Keygen;
}

/// A packet is its length in bytes, and then those bytes in whole words.
void append_packet(Words& words, const Bytes& bytes) {
  words.push(bytes.size());
  words.append_bits(bytes_to_limbs(bytes).data(), 8 * bytes.size());
  words.end_packet();
}

Bytes read_packet(const Words& words, std::size_t& next) {
  const Limb bytes = next < words.size() ? *words[next++] : UINT64_MAX;
  if (bytes > (words.size() - next) * kWordBytes)
    throw SimulationError("a packet is shorter than its length says");
  const std::size_t first = next;
  next += ceil_div<Limb>(bytes, kWordBytes);
  return bytes == 0 ? Bytes() : limbs_to_bytes(words[first], bytes);
}

/// Its length and its words; the hardware fills a short packet up with zeros.
double load_cycles(const Bytes& packet, std::size_t expected) {
  return 1 + ceil_div<std::size_t>(std::max(packet.size(), expected), kWordBytes);
}

/// The seeds that an operation takes, in the order in which they are sent, with their lengths.
std::vector<std::pair<std::string, int>> seed_fields(const Shape& shape, Op op) {
  std::vector<std::pair<std::string, int>> fields = {{"sk_seed", shape.digest_bytes},
                                                     {"g0_seed", shape.seed_bytes}};
  if (op != Op::Keygen)
    fields.insert(fields.end(), {{"root_seed", shape.seed_bytes}, {"salt", shape.digest_bytes}});
  return fields;
}

/// The input of an operation with every seed taken from `draw`; to verify, what those seeds sign.
template <class Source>
Json drawn_input(const Task& task, Source draw) {
  const Shape shape(task.params);
  const Op op = op_of(task);
  Json input = Json::object();
  Bytes secrets;
  for (const auto& [name, length] : seed_fields(shape, op)) {
    const Bytes seed = draw(length);
    input[name] = to_hex(seed);
    secrets.insert(secrets.end(), seed.begin(), seed.end());
  }
  if (op == Op::Keygen) return input;
  const Bytes message = draw(kDrawnMessageBytes);
  if (op == Op::Verify) {
    Events unused;
    input = {{"pk", to_hex(generate_key(shape, secrets, unused))},
             {"signature", to_hex(sign(shape, secrets, message, unused))}};
  }
  input["message"] = to_hex(message);
  return input;
}

std::vector<Param> declare_params() {
  const auto full_tree_path = [](const Params& params) {
    const int leaves = 1 << count_bits(params["t"]);
    return std::max(1, longest_path(leaves, params.integer("w")) - 1);
  };
  return {
      Param::integer("n", 2, rref::kMostColumns, 252, "Length of the code"),
      Param::integer("k", 1, rref::kMostRows, 0, "Its dimension, below n")
          .defaults_to("n/2", [](const Params& params) { return params["n"] / 2; }),
      Param::integer("q", 3, 251, 127, "The field's size, a prime"),
      Param::integer("t", 1, 32767, 247, "Rounds"),
      Param::integer("w", 1, 32767, 0, "Challenged rounds, at most t")
          .defaults_to(
              "min(30, t)",
              [](const Params& params) { return std::min<std::int64_t>(30, params["t"]); }),
      Param::integer("s", 2, 128, 2, "Generator matrices in the public key"),
      Param::integer("seed_bytes", 16, 32, 16, "Length of a seed: 16, 24 or 32").in_units("bytes"),
      Param::integer("path_seeds", 1, 32767, 0, "Room for seeds in a signature")
          .defaults_to("the most that a full tree needs", full_tree_path),
      rref::lanes_param(),
      rref::depth_param(),
      rref::multipliers_param(),
      Param::integer("rref_units", 1, 32, 1,
                     "Rounds reduced at once, each with its own sampler and sorter")
          .knob(),
      Param::integer("path_width", 1, 128, 8, "Entries moved in a cycle outside the RREF unit")
          .in_units("entries")
          .fitted("the cycle counts of the authors' earlier core"),
      Param::integer("sorter_width", 1, rref::kMostRows, 0,
                     "Entries of two columns compared in a cycle, at most k; rounded up to a "
                     "multiple of path_width")
          .in_units("entries")
          .defaults_to("k", [](const Params& params) { return params["k"]; })
          .knob(),
      Param::flag("double_buffering", false,
                  "Multiply the next round and sort the last one during a reduction")
          .knob()};
}

class Core final : public Design {
 public:
  Declaration declare() const override {
    Declaration about;
    about.name = "less.core";
    about.summary = "Key generation, signing and verification of LESS, around its RREF unit";
    about.source = rref::kPaper;
    about.kind = Declaration::Kind::Core;
    about.params = declare_params();
    const Operation::Fields keygen = {{"sk_seed", "2 * seed_bytes bytes in hex"},
                                      {"g0_seed", "seed_bytes bytes"}};
    Operation::Fields sign = keygen;
    sign.insert(sign.end(), {{"root_seed", "seed_bytes bytes"},
                             {"salt", "2 * seed_bytes bytes"},
                             {"message", "any length"}});
    about.operations = {{"sign", sign, {{"signature", "in hex"}}},
                        {"verify",
                         {{"pk", "in hex"}, {"message", "any length"}, {"signature", "in hex"}},
                         {{"valid", "false also if the key or the signature is malformed"}}},
                        {"keygen",
                         keygen,
                         {{"sk", "sk_seed and g0_seed"}, {"pk", "g0_seed and the generators"}},
                         {"root_seed", "salt", "message"}}};
    return about;
  }

  void check(const Params& params) const override {
    const auto require = [&](bool holds, const char* name, const std::string& rule) {
      if (!holds)
        throw InputError(text("params.", name, ": must be ", rule, ", got ", params[name]));
    };
    constexpr std::int64_t kMostKeyEntries = 1 << 27;
    const std::int64_t k = params["k"];
    rref::check_params(params);
    require(k < params["n"], "k", text("below n = ", params["n"]));
    require(params["w"] <= params["t"], "w", text("at most t = ", params["t"]));
    require(params["seed_bytes"] % 8 == 0, "seed_bytes", "16, 24 or 32");
    require(params["sorter_width"] <= k, "sorter_width", text("at most k = ", k));
    const std::int64_t most_generators = kMostKeyEntries / (k * (params["n"] - k));
    require(params["s"] <= most_generators, "s",
            text("at most ", most_generators, " at this size"));
    const int spare_bits = 16 - count_bits(params["t"] - 1);
    require(
        count_bits(params["s"] - 1) <= spare_bits, "s",
        text("at most ", 1 << spare_bits, ", so that a challenge's round and value fit 16 bits"));
    const int needed = longest_path(params.integer("t"), params.integer("w"));
    require(params["path_seeds"] >= needed, "path_seeds",
            text("at least ", needed, " for this t and w"));
  }

  Interface interface(const Params& /*params*/) const override {
    using Counted = PhaseSpec::Counted;
    return {
        {{"data", kLimbBits,
          "0 and then sk, root seed and salt to sign; 1, pk and the signature to verify; 2 and sk "
          "for key generation. Each packet is its length in bytes, then its bytes, lowest first"},
         {"message", kLimbBits, "One such packet"}},
        {{"reply", kLimbBits, "The signature; 1 or 0 for valid or not; or sk and pk"}},
        {{"load", Counted::Io, "host_port", "Takes the command and the keys or signature"},
         {"set_up", Counted::Paper, "seed_tree",
          "The generators, the seeds and the first monomial"},
         {"multiply", Counted::Paper, "monomial_multiplier",
          "A generator times a monomial enters the RREF unit"},
         {"reduce", Counted::Paper, "rref", "The reduction, with other rounds' work beside it"},
         {"exposed", Counted::Paper, "committer", "That other work outlasts the reduction"},
         {"transpose", Counted::Paper, "transposer",
          "Rows become scaled columns, and sorted columns rows"},
         {"sort", Counted::Paper, "column_sorter", "Sorts the columns"},
         {"encode", Counted::Paper, "encoder", "Packs a public generator"},
         {"hash", Counted::Paper, "committer", "The last commitment and the message", true},
         {"respond", Counted::Paper, "encoder", "The challenge, the path and the responses"},
         {"unload", Counted::Io, "host_port", "Sends the reply"}}};
  }

  Json random_input(const Task& task, Random& random) const override {
    return drawn_input(task, [&](int length) { return random.bytes(length); });
  }

  Json edge_inputs(const Task& task, Random& /*random*/) const override {
    return {{"all zeros", drawn_input(task, [](int length) { return Bytes(length, 0); })},
            {"all ones", drawn_input(task, [](int length) { return Bytes(length, 0xff); })}};
  }

  void encode(const Task& task, const Json& input, Traffic& inputs) const override {
    const Op op = op_of(task);
    const auto read = [&](const std::string& name, std::int64_t length) {
      return read_bytes(operand(input, name), "input." + name, length);
    };
    Words& data = inputs[kDataStream];
    data.push(static_cast<Limb>(op));
    data.end_packet();
    if (op == Op::Verify) {
      append_packet(data, read("pk", kAnyLength));
      append_packet(data, read("signature", kAnyLength));
    } else {
      Bytes secrets;
      for (const auto& [name, length] : seed_fields(Shape(task.params), op)) {
        const Bytes seed = read(name, length);
        secrets.insert(secrets.end(), seed.begin(), seed.end());
      }
      append_packet(data, secrets);
    }
    if (op != Op::Keygen) append_packet(inputs[kMessageStream], read("message", kAnyLength));
  }

  Json decode(const Task& task, const Traffic& outputs) const override {
    const Shape shape(task.params);
    const Op op = op_of(task);
    outputs[0].require_size(ceil_div(shape.reply_bytes(op), kWordBytes));
    if (op == Op::Verify) return {{"valid", *outputs[0][0] != 0}};
    const std::string reply = to_hex(limbs_to_bytes(outputs[0][0], shape.reply_bytes(op)));
    if (op == Op::Sign) return {{"signature", reply}};
    return {{"sk", reply.substr(0, 2 * shape.sk_bytes)}, {"pk", reply.substr(2 * shape.sk_bytes)}};
  }

  Events expected_events(const Task& task) const override {
    return mean_events(Shape(task.params), op_of(task));
  }

  Schedule schedule(const Task& task, const Events& events) const override {
    return schedule_of(Shape(task.params), op_of(task), events);
  }

  Figures figures(const Task& task) const override {
    const Shape shape(task.params);
    return {{"sk_bytes", shape.sk_bytes},
            {"pk_bytes", shape.pk_bytes},
            {"signature_bytes", shape.signature_bytes}};
  }

  Events compute(const Task& task, const Traffic& inputs, Traffic& outputs) const override {
    const Shape shape(task.params);
    const Op op = op_of(task);
    std::size_t next = 1;
    std::size_t next_of_message = 0;
    const Bytes key = read_packet(inputs[kDataStream], next);
    const Bytes message =
        op == Op::Keygen ? Bytes() : read_packet(inputs[kMessageStream], next_of_message);
    const Bytes signature = op == Op::Verify ? read_packet(inputs[kDataStream], next) : Bytes();
    const double words_in = load_cycles(key, shape.first_packet_bytes(op)) +
                            (op == Op::Verify ? load_cycles(signature, shape.signature_bytes) : 0);
    Events events = {{"words_in", words_in}, {"message_bytes", message.size()}};
    Bytes reply(kWordBytes);
    if (op == Op::Verify) {
      reply[0] = verify(shape, key, signature, message, events) ? 1 : 0;
    } else if (static_cast<int>(key.size()) != shape.first_packet_bytes(op)) {
      throw SimulationError("the seeds have the wrong length");
    } else {
      reply = op == Op::Sign ? sign(shape, key, message, events) : generate_key(shape, key, events);
      if (op == Op::Keygen) reply.insert(reply.begin(), key.begin(), key.end());
    }
    outputs[0].append_bits(bytes_to_limbs(reply).data(), 8 * reply.size());
    outputs[0].end_packet();
    return events;
  }

  std::unique_ptr<Top> build(const Params& params) const override {
    const Shape shape(params);
    // An engine holds the matrix, and thrice its columns outside the information set.
    const double engine = sizeof(Element) * shape.k * (shape.n + 3.0 * shape.m);
    require_memory(engine * shape.engines, "the engines", params, {"n", "k", "rref_units"});
    return std::make_unique<CoreTop>("less_core", shape);
  }

  RtlSources rtl(const Params& params) const override { return rtl_sources(params); }

  void cost(const Params& params, Bill& bill) const override { add_cost(bill, Shape(params)); }
};

const Registration<Core> registration;

}  // namespace
}  // namespace pqcsim::less::core

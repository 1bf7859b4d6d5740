#include "models/picnic/core/host.hpp"

#include <nlohmann/json.hpp>

#include "models/picnic/core/protocol.hpp"
#include "models/picnic/core/schedule.hpp"
#include "models/picnic/scheme.hpp"
#include "sim/design/error.hpp"

namespace pqcsim::picnic::core {
namespace {

Bytes read_field(const Json& input, const std::string& name, std::int64_t length = kAnyLength) {
  return read_bytes(operand(input, name), "input." + name, length);
}

PublicKey owner_of(const Instance& instance, const Json& input) {
  const Bytes key = read_field(input, "key", instance.block_bytes());
  return public_key(instance, key, read_field(input, "plaintext", instance.block_bytes()));
}

void write_public_key(Words& words, const PublicKey& owner) {
  Bytes bytes = owner.ciphertext;
  append(bytes, owner.plaintext);
  write_segments(words, kPublicKeyHeader, false, bytes);
}

PublicKey read_public_key(const Instance& instance, WordReader& reader) {
  const Bytes bytes = reader.read_segments();
  const std::size_t block = instance.block_bytes();
  if (bytes.size() != 2 * block) throw SimulationError("the public key has the wrong length");
  return {Bytes(bytes.begin(), bytes.begin() + block), Bytes(bytes.begin() + block, bytes.end())};
}

}  // namespace

void encode_request(const Shape& shape, const std::string& operation, const Json& input,
                    Traffic& inputs) {
  const Instance& instance = shape.instance;
  const int block = instance.block_bytes();
  Words& words = inputs[kPublicPort];
  if (operation == "verify") {
    write_public_key(
        words, {read_field(input, "ciphertext", block), read_field(input, "plaintext", block)});
    words.push(kVerifyInstruction);
    write_segments(words, kMessageHeader, false, read_field(input, "message"));
    write_segments(words, kSignatureHeader, true, read_field(input, "signature"));
    constants_of(instance.cipher);  // drawn now, so that it counts as set-up
  } else {
    PublicKey owner = owner_of(instance, input);
    if (input.contains("ciphertext") &&
        read_field(input, "ciphertext", block) != owner.ciphertext) {
      throw InputError(text("input.ciphertext: this key and plaintext give ",
                            to_hex(owner.ciphertext), "; correct it or leave it out"));
    }
    words.push(kLoadSecretInstruction);
    write_segments(inputs[kSecretPort], kSecretKeyHeader, true, read_field(input, "key"));
    inputs[kSecretPort].end_packet();
    const bool signs = operation == "sign";
    if (!signs) owner.ciphertext.assign(block, 0);  // the core works it out
    write_public_key(words, owner);
    words.push(signs ? kSignInstruction : kKeygenInstruction);
    if (signs) write_segments(words, kMessageHeader, true, read_field(input, "message"));
  }
  words.end_packet();
}

Json decode_reply(const Shape& shape, const std::string& operation, const Words& reply) {
  WordReader reader(reply);
  if (operation == "keygen") {
    const PublicKey owner = read_public_key(shape.instance, reader);
    const std::string ciphertext = to_hex(owner.ciphertext);
    return {{"ciphertext", ciphertext},
            {"public_key", to_hex({shape.instance.id}) + ciphertext + to_hex(owner.plaintext)}};
  }
  const Bytes data = reader.read_segments();
  const bool succeeded = reader.read_code() == kSuccess;
  if (operation == "verify") return {{"valid", succeeded}};
  if (!succeeded) throw SimulationError("the core refused to sign");
  return {{"signature", to_hex(data)}, {"signature_length", data.size()}};
}

void complete_reply(const Shape& shape, const std::string& operation, const Json& input,
                    Json& output) {
  if (operation == "sign")
    output["ciphertext"] = to_hex(owner_of(shape.instance, input).ciphertext);
  if (operation != "keygen") return;
  const std::string key = to_hex(read_field(input, "key"));
  output["key"] = key;
  output["plaintext"] = to_hex(read_field(input, "plaintext"));
  output["private_key"] = output["public_key"].get<std::string>().insert(2, key);
}

Events serve_request(const Shape& shape, const Traffic& inputs, Words& reply) {
  const Instance& instance = shape.instance;
  WordReader reader(inputs[kPublicPort]);
  Bytes key;
  if (reader.peek_code() == kLoadSecretInstruction) {
    reader.read_code();
    key = WordReader(inputs[kSecretPort]).read_segments();
  }
  const PublicKey owner = read_public_key(instance, reader);
  const std::uint8_t instruction = reader.read_code();
  if (instruction != kVerifyInstruction && key.size() != owner.plaintext.size()) {
    throw SimulationError("the secret key is missing or has the wrong length");
  }

  Events events;
  Code status = kSuccess;
  if (instruction == kKeygenInstruction) {
    write_public_key(reply, public_key(instance, key, owner.plaintext));
  } else if (instruction == kSignInstruction) {
    const Signed result = sign(instance, key, owner, reader.read_segments());
    write_segments(reply, kSignatureHeader, true, result.signature);
    events = {{kSignatureBytes, result.signature.size()}, {kPairsScanned, result.pairs_scanned}};
  } else {
    const Bytes message = reader.read_segments();
    const Bytes signature = reader.read_segments();
    const Verdict verdict = verify(instance, owner, message, signature);
    write_segments(reply, kMessageHeader, true, message);
    events = {{kSignatureBytes, signature.size()}, {kPairsScanned, verdict.pairs_scanned}};
    if (!verdict.well_formed) events[kMalformed] = 1;
    if (!verdict.valid) status = kFailure;
  }
  reply.push(status);
  reply.end_packet();
  return events;
}

}  // namespace pqcsim::picnic::core

"""Known answers and helpers for the tests of picnic.core."""

import hashlib

# Count 0 of the known-answer files of github.com/microsoft/Picnic.
KNOWN_MESSAGE = "d81c4d8d734fcbfbeade3d3f8a039faa2a2c9957e835ad55b22e75bf57bb556ac8"
KNOWN_KEYS = {
    "picnic-l1": {
        "key": "7c9935a0b07694aa0c6d10e4db6b1add",
        "plaintext": "91282214654cb55e7c2cacd53919604d",
    },
    "picnic-l5": {
        "key": "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d",
        "plaintext": "8626ed79d451140800e03b59b956f8210e556067407d13dc90fa9e8b872bfb8f",
    },
}
KNOWN_DIGESTS = {
    "picnic-l1": "e85e68146d7c59890b3166443c4f5b3b95567cbfeeece6054ecff3ad3c2d0bec",
    "picnic-l5": "dfec212e99c754480cc14507ca7f32b609f0d3401e4a1f9b318fea6ead6194b8",
}


def sha256(signature):
    return hashlib.sha256(bytes.fromhex(signature)).hexdigest()


def to_verify(operands, signed):
    public = {name: operands[name] for name in ("plaintext", "message")}
    return public | {name: signed.output[name] for name in ("ciphertext", "signature")}


def used_phases(result):
    return {name: cycles for name, cycles in result.phases.items() if cycles}


def flipped(operands, field, offset, xor):
    data = bytearray.fromhex(operands[field])
    data[offset] ^= xor
    return operands | {field: data.hex()}


def resized(operands, resize_signature):
    data = bytes.fromhex(operands["signature"])
    length = max(0, len(data) + resize_signature)
    return operands | {"signature": data[:length].ljust(length, b"\0").hex()}


def reduced_sizes(draw):
    """A small random instance, with any length of transcript."""
    m = draw.randint(3, 8)
    return {
        "n": draw.randint(3 * m, 32),
        "m": m,
        "r": draw.randint(42 // m + 1, 384 // m),
        "repetitions": draw.randint(2, 9),
        "message_bytes": draw.randint(0, 700),
    }

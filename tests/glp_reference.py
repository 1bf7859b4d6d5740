"""GLP straight from its definition, on hashlib and NumPy."""

import hashlib
from dataclasses import dataclass
from itertools import count

import numpy as np


def draws(data, size):
    stream = hashlib.shake_256(data).digest(20_000)
    return (int.from_bytes(stream[i : i + size], "little") for i in range(0, len(stream), size))


@dataclass
class Glp:
    n: int
    p: int
    k: int

    def __post_init__(self):
        self.bound = self.k - 32
        self.field_bits = (2 * self.bound).bit_length()
        self.group_bits = (self.n // 32).bit_length()
        self.most_escapes = -(-6 * self.bound * self.n // self.p)

    def take(self, values):
        return np.fromiter(values, dtype=np.int64, count=self.n).astype(object)

    def times(self, a, b):
        full = np.append(np.convolve(a, b), 0)
        return full[: self.n] - full[self.n :]

    def centred(self, value):
        return (value + self.p // 2) % self.p - self.p // 2

    def high(self, value):
        return (self.centred(value) + self.bound) // (2 * self.bound + 1)

    def key(self, seed):
        bits = self.p.bit_length()
        masked = (value % 2**bits for value in draws(b"\0" + seed, -(-bits // 8)))
        a = self.take(value for value in masked if value < self.p)
        small = (value % 3 - 1 for value in draws(b"\1" + seed, 1) if value != 255)
        s1, s2 = self.take(small), self.take(small)
        return a, s1, s2, (self.times(a, s1) + s2) % self.p

    def hash(self, message, r):
        size = next(b for b in count(1) if self.high(self.p // 2) <= 2 ** (8 * b - 1))
        parts = b"".join((self.high(x) % 256**size).to_bytes(size, "little") for x in r)
        return hashlib.shake_256(b"\3" + message + parts).digest(4 * self.group_bits)

    def challenge(self, digest):
        c, block = np.zeros(self.n, dtype=object), self.n // 32
        for i in range(32):
            group = (int.from_bytes(digest, "little") >> self.group_bits * i) % (2 * block)
            c[block * i + group % block] = 1 if group < block else -1
        return c

    def tag(self, r, z2):
        """The tag that makes the verifier's high part right."""
        w = self.centred(r - z2)
        if abs(w) > self.p // 2 - self.bound:
            return 3
        return [self.high(w + z) for z in (0, self.bound, -self.bound)].index(self.high(r))

    def sign(self, key_seed, sign_seed, message, first_counter=0):
        """The signature, and the counter after the one that it used."""
        a, s1, s2, _ = self.key(key_seed)
        span = 2 * self.k + 1
        counter = first_counter
        while True:
            stream = draws(b"\2" + sign_seed + counter.to_bytes(8, "little"), 3)
            counter += 1
            masks = (value % span - self.k for value in stream if value < 2**24 // span * span)
            y1, y2 = self.take(masks), self.take(masks)
            r = (self.times(a, y1) + y2) % self.p
            digest = self.hash(message, r)
            c = self.challenge(digest)
            z1, z2 = y1 + self.times(s1, c), y2 + self.times(s2, c)
            if max(*abs(z1), *abs(z2)) > self.bound:
                continue
            tags = [self.tag(*pair) for pair in zip(r, z2, strict=True)]
            escapes = [z for z, tag in zip(z2, tags, strict=True) if tag == 3]
            if len(escapes) <= self.most_escapes:
                return self.pack(digest, z1, tags, escapes), counter

    def pack(self, digest, z1, tags, escapes):
        fields = [(byte, 8) for byte in digest] + [(z + self.bound, self.field_bits) for z in z1]
        fields += [(tag, 2) for tag in tags] + [(z + self.bound, self.field_bits) for z in escapes]
        fields += [(0, self.field_bits)] * (self.most_escapes - len(escapes))
        number = offset = 0
        for value, width in fields:
            number, offset = number | value << offset, offset + width
        return number.to_bytes(-(-offset // 8), "little")

    def verify(self, a, t, message, signature):
        size = 4 * self.group_bits
        rest = int.from_bytes(signature[size:], "little")

        def field(width):
            nonlocal rest
            rest, value = divmod(rest, 2**width)
            return value

        z1 = self.take(field(self.field_bits) - self.bound for _ in range(self.n))
        tags = [field(2) for _ in range(self.n)]
        steps = (0, self.bound, -self.bound)
        z2 = self.take(steps[x] if x < 3 else field(self.field_bits) - self.bound for x in tags)
        if rest or tags.count(3) > self.most_escapes or max(*z1, *z2) > self.bound:
            return False
        if len(signature) != len(self.pack(bytes(size), z1, tags, [])):
            return False
        a, t, c = self.take(a), self.take(t), self.challenge(signature[:size])
        return self.hash(message, self.times(a, z1) + z2 - self.times(t, c)) == signature[:size]

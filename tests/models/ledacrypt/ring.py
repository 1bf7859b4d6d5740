"""GF(2)[x]/(x^p + 1) on Python's big integers: the tests' own reference."""

import math


def as_hex(polynomial, p):
    return polynomial.to_bytes(math.ceil(p / 8), "little").hex()


def exponents(polynomial):
    return [index for index, digit in enumerate(reversed(f"{polynomial:b}")) if digit == "1"]


def big_integer_product(dense, positions, p):
    product = 0
    for position in positions:
        product ^= dense << position
    return (product ^ (product >> p)) & ((1 << p) - 1)

"""What the tests of the solver and of the core share."""

from functools import cache

import galois

POLYNOMIALS = {16: [0x13, 0x19, 0x1F], 256: [0x14D, 0x11B, 0x11D, 0x1F9]}


@cache
def galois_field(size, polynomial=None):
    polynomial = polynomial or POLYNOMIALS[size][0]
    return galois.GF(size, irreducible_poly=polynomial, compile="python-calculate")


def read_cycles(path):
    """A trace's signals, by their last two names, at each rising edge of the clock."""
    header, _, body = path.read_text().partition("$enddefinitions")
    names, scope = {}, ""
    for words in map(str.split, header.splitlines()):
        if words[:1] == ["$scope"]:
            scope = words[2]
        elif words[:1] == ["$var"]:
            names[words[3]] = words[4] if words[4].endswith(("_i", "_o")) else f"{scope}.{words[4]}"
    values, cycles = {}, []
    for moment in body.split("\n#"):
        for line in moment.splitlines()[1:]:
            bits, _, code = line[1:].partition(" ") if line[:1] == "b" else (line[:1], "", line[1:])
            if code in names:
                values[names[code]] = int(bits, 2)
        if values.get("clk_i"):
            cycles.append(dict(values))
    return cycles


def elements(word, count, bits):
    return [word >> index * bits & (1 << bits) - 1 for index in range(count)]


def traced_matrix(signals, n, bits):
    return [elements(signals[f"matrix_memory.row{row}_q"], n + 1, bits) for row in range(n)]

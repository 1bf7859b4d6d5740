"""picnic.lowmc: known answers, its generated tables, and level against level."""

import hashlib
import random

import numpy as np
import pqcsim
import pytest
from support import (
    ALL_LEVELS,
    assert_levels_agree,
    assert_rtl_passes,
    assert_survives_stalls,
    assert_yosys_reads_alike,
    load,
    vector_files,
)

DESIGN = "picnic.lowmc"
FORMS = ("optimised", "reduced_keys", "plain")
ARCHITECTURES = ({}, {"unrolled": True}, {"matrices": "bram", "rows_per_cycle": 3})


@pytest.mark.parametrize(
    ("params", "ciphertext", "cycles"),
    [
        ({"n": 128, "r": 20}, "0e30720b9f64d5c2a7771c8c238d8f70", 21),
        (
            {"n": 256, "r": 38},
            "b8f20a888a0a9ec4e495f1fb439abdde18c1d3d29cf20df4b10a567aa02c7267",
            39,
        ),
        ({"n": 129, "m": 43, "r": 4}, "2fd7d5425ee35e667c972f12fb153e9d80", 5),
    ],
)
def test_known_answers_of_the_picnic_library(params, ciphertext, cycles):
    digits = len(ciphertext)
    operands = {"key": "80".ljust(digits, "0"), "plaintext": "abff".ljust(digits, "0")}
    result = assert_levels_agree(DESIGN, input=operands, **params)
    assert (result.output["ciphertext"], result.cycles) == (ciphertext, cycles)


@pytest.mark.parametrize("path", vector_files("picnic/lowmc_*.json"))
def test_vectors_with_every_knob(path):
    vector = load(path)
    for form in FORMS:
        for knobs in ARCHITECTURES:
            result = assert_levels_agree(
                DESIGN, input=vector["input"], constants=form, **vector["params"], **knobs
            )
            assert result.output == vector["output"]


def table_bits(path, width):
    rows = [int(line, 16).to_bytes(-(-width // 8), "little") for line in path.read_text().split()]
    return np.array([np.unpackbits(bytearray(row), bitorder="little")[:width] for row in rows])


def matrices(path, rows, columns):
    return list(table_bits(path, rows * columns).reshape(-1, columns, rows).transpose(0, 2, 1))


def digest(blocks):
    return hashlib.sha256(b"".join(np.packbits(x, axis=-1).tobytes() for x in blocks)).hexdigest()


@pytest.mark.parametrize("path", vector_files("picnic/constants_*.json"))
def test_exported_tables_hold_the_reference_constants(path, tmp_path):
    params, expected = load(path)["params"], load(path)["output"]
    n, k, head = params["n"], params["k"], 3 * params["m"]
    plain = pqcsim.export(DESIGN, tmp_path / "plain", constants="plain", **params)
    keys = matrices(plain / "whitening.hex", n, k + 1) + matrices(plain / "round_key.hex", n, k + 1)
    assert digest(matrices(plain / "linear.hex", n, n)) == expected["L_sha256"]
    assert digest(key[:, :k] for key in keys) == expected["K_sha256"]
    assert digest(key[:, k] for key in keys[1:]) == expected["C_sha256"]
    if head == n:
        return

    reduced = pqcsim.export(DESIGN, tmp_path / "reduced", **params)
    keys = matrices(reduced / "whitening.hex", n + head, k + 1)
    keys += matrices(reduced / "round_key.hex", head, k + 1)[:-1]
    linear = matrices(reduced / "linear.hex", head, n) + matrices(reduced / "last.hex", n - head, n)
    assert digest(keys) == expected["H_sha256"]
    assert digest(linear) == expected["Z_sha256"]
    assert digest(matrices(reduced / "tail.hex", n - head, head)[:-1]) == expected["R_sha256"]
    width = (n - 1).bit_length()
    orders = table_bits(reduced / "order.hex", n * width).reshape(-1, n, width)
    assert (orders @ (1 << np.arange(width)))[:-1, :head].tolist() == expected["F"]


def random_point(seed, widest):
    draw = random.Random(seed)
    n = draw.randint(3, widest)
    point = {"n": n, "k": draw.randint(1, widest), "m": draw.randint(1, n // 3)}
    point |= {"r": draw.randint(1, 7), "blocks": draw.randint(1, 9), "seed": seed}
    architectures = [*ARCHITECTURES[:2], {"matrices": "bram", "rows_per_cycle": draw.randint(1, n)}]
    return point | {"constants": FORMS[seed % 3]} | architectures[seed // 3 % 3]


@pytest.mark.parametrize("seed", range(54))
def test_levels_agree_on_random_points(seed):
    assert_levels_agree(DESIGN, **random_point(seed, 200))
    assert_survives_stalls(DESIGN, **random_point(seed, 200))


@pytest.mark.parametrize("seed", range(18))
def test_rtl_on_random_points(seed):
    assert_rtl_passes(DESIGN, runs=("", "+stall=30 +repeat=2"), **random_point(seed, 20))


@pytest.mark.parametrize("knobs", ARCHITECTURES)
def test_yosys_reads_the_rtl_alike(knobs):
    assert_yosys_reads_alike(DESIGN, n=10, k=8, m=2, r=3, blocks=2, **knobs)


@pytest.mark.full
@pytest.mark.parametrize(
    ("target", "knobs"),
    [
        ("lowmc-l1", {}),
        ("lowmc-l1", {"constants": "plain", "matrices": "bram", "rows_per_cycle": 4}),
        (DESIGN, {"n": 70, "k": 40, "m": 5, "r": 4, "unrolled": True}),
    ],
)
def test_verilator(target, knobs):
    assert_levels_agree(target, levels=ALL_LEVELS, blocks=5, **knobs)


def test_block_rates():
    def cycles(**knobs):
        return pqcsim.run("lowmc-l1", blocks=10, **knobs).cycles

    assert cycles() == 10 * 21
    assert cycles(unrolled=True) == 20 + 9
    assert cycles(matrices="bram", rows_per_cycle=16) == 10 * (1 + 20 * 8)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n": 29}, "params.m: .*1 to 9"),
        ({"n": 2560, "r": 400}, "params: .*r = 400, the constants .* up to 4 GiB"),
        ({"unrolled": True, "matrices": "bram"}, "params.matrices"),
        ({"rows_per_cycle": 4}, "params.rows_per_cycle: needs matrices=bram"),
        ({"matrices": "bram", "rows_per_cycle": 129}, "params.rows_per_cycle: .*128"),
        ({"input": {"key": "00" * 15, "plaintext": "00" * 16}}, "input.key: .*16"),
        ({"input": {"key": "00" * 16, "plaintext": "00" * 17}}, "input.plaintext: .*16"),
        ({"input": {"key": "00" * 16, "plaintext": ["00" * 16, "00"]}}, r"input.plaintext\[1\]"),
        ({"n": 7, "m": 1, "input": {"key": "01", "plaintext": "00"}}, "input.key: has 7 bits"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(pqcsim.InputError, match=message):
        pqcsim.run(DESIGN, **settings)

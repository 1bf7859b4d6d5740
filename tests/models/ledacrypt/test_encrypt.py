import itertools
import math
import random
import statistics

import pqcsim
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from models.ledacrypt.ring import as_hex, big_integer_product, exponents
from support import ALL_LEVELS, assert_levels_agree, assert_rtl_passes, assert_survives_stalls

DESIGN = "ledacrypt.encrypt"
BUILDS = [("kem", "sdm"), ("kem", "ddm"), ("pkc", "ddm")]


def encrypt_with_big_integers(operation, p, n0, t, seed):
    """Random operands, and the output that they must give."""
    draw = random.Random(seed)
    key, message = ([draw.getrandbits(p) for _ in range(n0 - 1)] for _ in range(2))
    error = draw.sample(range(n0 * p), t)
    blocks = [sum(1 << e for e in error) >> (j * p) & ((1 << p) - 1) for j in range(n0)]
    last = blocks[-1]
    for block, factor in zip(key, message if operation == "pkc" else blocks, strict=False):
        last ^= big_integer_product(block, exponents(factor), p)
    operands = {"key": [as_hex(block, p) for block in key], "error": error}
    if operation == "kem":
        return operands, {"syndrome": as_hex(last, p)}
    ciphertext = [*(u ^ e for u, e in zip(message, blocks, strict=False)), last]
    operands["message"] = [as_hex(block, p) for block in message]
    return operands, {"ciphertext": [as_hex(block, p) for block in ciphertext]}


def test_a_syndrome_worked_by_hand():
    # (1 + x + x^9)(x^2 + x^10) + x^3, with position 14 in the second block
    result = assert_levels_agree(DESIGN, p=11, input={"key": ["0302"], "error": [14, 2, 10]})
    assert result.output == {"syndrome": "0405"}


@settings(max_examples=200)
@given(
    st.sampled_from(BUILDS), st.integers(1, 600), st.integers(2, 4), st.integers(8, 150), st.data()
)
def test_levels_agree_with_big_integers(build, p, n0, bw, data):
    t, seed = data.draw(st.integers(0, min(p, 60))), data.draw(st.integers(0, 2**32))
    operands, expected = encrypt_with_big_integers(build[0], p, n0, t, seed)
    knobs = {"bw": bw, "cores": 1 + seed % 7, "karatsuba_levels": seed % 4}
    point = {"operation": build[0], "multiplier": build[1], "p": p, "input": operands, **knobs}
    assert assert_levels_agree(DESIGN, **point).output == expected
    assert_survives_stalls(DESIGN, **point)


@pytest.mark.parametrize(
    ("operation", "p", "n0", "t"),
    [("kem", 14939, 2, 136), ("kem", 8269, 3, 86), ("kem", 7547, 4, 69), ("pkc", 35899, 2, 136)],
)
def test_real_sizes(operation, p, n0, t):
    operands, expected = encrypt_with_big_integers(operation, p, n0, t, seed=p)
    assert assert_levels_agree(DESIGN, operation=operation, p=p, input=operands).output == expected


@pytest.mark.parametrize(("category", "cycles"), [(1, 3362), (3, 8162), (5, 15743)])
def test_published_counts(category, cycles):
    assert assert_levels_agree(f"ledacrypt-kem-{category}").cycles == cycles


@pytest.mark.parametrize(("operation", "multiplier"), BUILDS)
@pytest.mark.parametrize(
    ("p", "n0", "t", "bw"), [(1, 2, 1, 8), (16, 4, 16, 8), (17, 3, 0, 16), (211, 3, 23, 24)]
)
def test_rtl(operation, multiplier, p, n0, t, bw):
    knobs = {"bw": bw, "cores": 3, "spread": "random", "multiplier": multiplier}
    assert_rtl_passes(DESIGN, operation=operation, p=p, n0=n0, t=t, **knobs)


@pytest.mark.full
@pytest.mark.parametrize("preset", ["ledacrypt-kem-1", "ledacrypt-pkc-1"])
def test_presets_under_verilator(preset):
    assert_levels_agree(preset, ALL_LEVELS)
    assert_survives_stalls(preset, level="rtl")


@pytest.mark.parametrize("cores", [1, 2, 3, 5])
def test_no_spread_is_slower_than_the_worst(cores):
    point = {"p": 50, "n0": 4, "t": 6, "cores": cores}
    worst = pqcsim.run(DESIGN, level="cycle", **point)
    assert pqcsim.run(DESIGN, level="analytic", **point).phases == worst.phases
    splits = [split for split in itertools.product(range(7), repeat=3) if sum(split) <= 6]
    rounds = max(sum(math.ceil(weight / cores) for weight in split) for split in splits)
    assert worst.phases["fetch"] == 2 * rounds


def test_the_expected_time_of_a_random_spread_is_the_mean():
    point = {"p": 200, "n0": 3, "t": 30, "cores": 4, "bw": 8, "spread": "random"}
    expected = pqcsim.run(DESIGN, level="analytic", **point)
    cycles = [pqcsim.run(DESIGN, seed=seed, **point).cycles for seed in range(1000)]
    assert expected.cycles_are_expected
    assert abs(statistics.mean(cycles) - expected.cycles) < 3


def test_pkc_takes_the_dense_multiplier_by_itself():
    assert pqcsim.run(DESIGN, operation="pkc", p=99).params["multiplier"] == "ddm"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n0": 5}, "params.n0: must be a whole number from 2 to 4"),
        (
            {"operation": "pkc", "multiplier": "sdm"},
            'params.multiplier: the operation pkc needs "ddm"',
        ),
        ({"input": {"key": ["0302"], "error": [3, 3]}}, "input.error: 3 is given twice"),
        ({"input": {"key": ["0302"], "error": [22]}}, r"input.error\[0\]: .* from 0 to 21"),
        ({"input": {"key": ["0302"] * 4, "error": [2]}}, "input.key: expected 1 to 3 blocks"),
        ({"input": {"key": ["0302", "03"], "error": [2]}}, r"input.key\[1\]: expected 2 bytes"),
        (
            {"operation": "pkc", "input": {"key": ["0302"], "error": [], "message": []}},
            "input.message: expected n0 - 1 = 1 blocks",
        ),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(pqcsim.InputError, match=message):
        pqcsim.run(DESIGN, p=11, **settings)

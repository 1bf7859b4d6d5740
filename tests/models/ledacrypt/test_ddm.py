import random
import subprocess
import sys

import pqcsim
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from models.ledacrypt.ring import as_hex, big_integer_product, exponents
from pqcsim import _core
from support import (
    ALL_LEVELS,
    ROOT,
    assert_levels_agree,
    assert_rtl_passes,
    assert_survives_stalls,
    load,
    vector_files,
)

DESIGN = "ledacrypt.ddm"


def points(longest, widest):
    return st.fixed_dictionaries(
        {
            "p": st.integers(1, longest),
            "bw": st.sampled_from([8, 16, 64, widest]) | st.integers(8, widest),
            "multipliers": st.sampled_from([1, 3]),
            "karatsuba_levels": st.integers(0, 3),
            "handshake_cycles": st.integers(2, 8),
        }
    )


def assert_right_product(seed, **params):
    p, draw = params["p"], random.Random(seed)
    a, b = draw.getrandbits(p), draw.getrandbits(p)
    result = assert_levels_agree(DESIGN, input={"a": as_hex(a, p), "b": as_hex(b, p)}, **params)
    assert result.output["product"] == as_hex(big_integer_product(a, exponents(b), p), p)


def test_a_product_worked_by_hand():
    # (1 + x + x^9)(x^2 + x^10) = x^2 + x^3 + x^8 + x^10, since x^11 = 1
    result = assert_levels_agree(DESIGN, p=11, input={"a": "0302", "b": "0404"})
    assert result.output == {"product": "0c05"}


@pytest.mark.parametrize("path", vector_files("ledacrypt/ddm_*.json"))
def test_known_answers(path):
    vector = load(path)
    for knobs in (
        {},
        {"multipliers": 1, "karatsuba_levels": 2},
        {"bw": 100, "karatsuba_levels": 3},
    ):
        assert assert_levels_agree(DESIGN, input=path, **knobs).output == vector["output"]
    if vector["params"]["p"] <= 1100:
        assert_rtl_passes(DESIGN, runs=[""], input=path)


@pytest.mark.full
@pytest.mark.parametrize("path", vector_files("ledacrypt/ddm_[lb][ei][dk]*.json"))
def test_large_known_answers_in_rtl(path):
    assert assert_levels_agree(DESIGN, ALL_LEVELS, input=path).output == load(path)["output"]


@pytest.mark.parametrize(
    ("p", "multipliers", "cycles"), [(14939, 1, 41541), (14939, 3, 14161), (25693, 3, 41209)]
)
def test_a_cycle_for_each_pair_of_words(p, multipliers, cycles):
    result = assert_levels_agree(DESIGN, p=p, multipliers=multipliers)
    assert (result.paper_cycles, result.cycles) == (cycles, cycles + 5)


@settings(max_examples=200)
@given(points(longest=2500, widest=512), st.integers(0, 2**32))
def test_levels_agree_with_big_integers(params, seed):
    assert_right_product(seed, **params)
    assert_survives_stalls(DESIGN, seed=seed, **params)


@pytest.mark.parametrize("levels", range(4))
def test_every_length_up_to_nine_words(levels):
    for p in range(1, 73):
        assert_right_product(p, p=p, bw=8, karatsuba_levels=levels)


def test_without_the_carry_less_instruction():
    _core.force_portable(True)
    try:
        assert_right_product(1, p=33_000, bw=192, karatsuba_levels=3)
    finally:
        _core.force_portable(False)


@settings(max_examples=12)
@given(points(longest=400, widest=40), st.integers(0, 2**32))
def test_rtl_agrees_on_random_points(params, seed):
    assert_rtl_passes(DESIGN, seed=seed, **params)


@pytest.mark.parametrize(
    ("p", "bw", "levels"),
    [(1, 8, 3), (2, 8, 0), (16, 8, 1), (17, 8, 1), (128, 8, 0), (136, 8, 2), (300, 128, 1)],
)
def test_rtl_at_awkward_sizes(p, bw, levels):
    assert_rtl_passes(DESIGN, p=p, bw=bw, karatsuba_levels=levels)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"multipliers": 2}, "params.multipliers: must be 1 or 3"),
        ({"karatsuba_levels": 4}, "params.karatsuba_levels: must be a whole number from 0 to 3"),
        ({"input": {"a": "0302", "b": "030200"}}, "input.b: expected 2 bytes, got 3"),
        ({"input": {"a": "0312", "b": "0302"}}, r"input.a: has bits set above x\^10"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(pqcsim.InputError, match=message):
        pqcsim.run(DESIGN, p=11, **settings)


def test_the_papers_figure_is_redrawn(tmp_path):
    script = ROOT / "studies" / "ledacrypt_figure_3.py"
    subprocess.run([sys.executable, script, tmp_path / "figure.svg"], check=True)
    assert "published crossover" in (tmp_path / "figure.svg").read_text()

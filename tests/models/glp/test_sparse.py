import random
import statistics

import numpy as np
import pqcsim
import pytest
from support import assert_levels_agree, assert_rtl_passes, assert_survives_stalls


def plain_z(s, c, y):
    full = np.append(np.convolve(s, c), 0)
    return (full[: len(s)] - full[len(s) :] + y).tolist()


@pytest.mark.parametrize("seed", range(40))
def test_random_points(seed):
    draw = random.Random(seed)
    n = 2 ** draw.randrange(8)
    weight = draw.randint(1, min(n, 40))
    k = weight + draw.randint(1, 2 * n * weight)
    c = [draw.choice([-1, 1]) for _ in range(weight)] + [0] * (n - weight)
    draw.shuffle(c)
    s, y = [draw.randint(-1, 1) for _ in c], [draw.randint(-k, k) for _ in c]
    knobs = {"lanes": draw.randint(1, weight), "early_abort": seed % 4 != 0}
    result = assert_levels_agree("glp.sparse", k=k, input={"s": s, "c": c, "y": y}, **knobs)

    z = plain_z(s, c, y)
    failing = [i for i, value in enumerate(z) if abs(value) > k - weight]
    columns = failing[0] + 1 if failing and knobs["early_abort"] else n
    assert result.output == {"z": z[:columns], "accepted": not failing, "columns": columns}
    assert result.paper_cycles == columns * -(-weight // knobs["lanes"])


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("y", "accepted"), [(8, True), (9, False)])
def test_both_sides_of_the_bound(y, accepted, sign):
    operands = {"s": [sign, 0], "c": [1, 0], "y": [sign * y, 0]}
    assert assert_levels_agree("glp.sparse", k=10, input=operands).output["accepted"] == accepted


def test_the_expected_time_is_the_mean():
    point = {"n": 64, "k": 400, "weight": 8}
    expected = pqcsim.run("glp.sparse", level="analytic", **point)
    cycles = [pqcsim.run("glp.sparse", seed=seed, **point).cycles for seed in range(400)]
    assert expected.cycles_are_expected
    assert abs(statistics.mean(cycles) - expected.cycles) < 3 * statistics.stdev(cycles) / 20


def test_without_early_abort_the_time_is_fixed():
    result = pqcsim.run("glp.sparse", level="analytic", early_abort=False)
    assert (result.paper_cycles, result.cycles_are_expected) == (512 * 32, False)


def test_back_pressure():
    assert_survives_stalls("glp.sparse", n=64, lanes=5)


@pytest.mark.parametrize(
    "params",
    [
        {"n": 64, "k": 700},
        {"n": 1, "k": 2, "weight": 1},
        {"n": 32, "k": 40, "weight": 11, "lanes": 3, "early_abort": False},
        {"n": 16, "k": 5000, "weight": 13, "lanes": 13},
    ],
    ids=str,
)
def test_rtl(params):
    assert_rtl_passes("glp.sparse", **params)


@pytest.mark.full
def test_rtl_level():
    levels = ("transaction", "cycle", "rtl")
    results = [assert_levels_agree("glp.sparse", levels, seed=seed) for seed in range(12)]
    assert {result.output["accepted"] for result in results} == {True, False}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n": 48}, "params.n: must be a power of two"),
        ({"k": 32}, "params.weight: must be at most n = 512 and below k = 32"),
        ({"lanes": 33}, "params.lanes: must be from 1 to weight = 32"),
        ({"input": {"s": [0], "c": [0], "y": [0]}}, "input.c: needs a coefficient"),
        ({"input": {"s": [2], "c": [1], "y": [0]}}, r"input.s\[0\]: .* -1 to 1"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(pqcsim.InputError, match=message):
        pqcsim.run("glp.sparse", **settings)

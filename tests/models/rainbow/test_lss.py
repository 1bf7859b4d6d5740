import galois
import numpy as np
import pqcsim
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from models.rainbow.helpers import POLYNOMIALS, galois_field, read_cycles, traced_matrix
from pqcsim import _core
from support import (
    ALL_LEVELS,
    assert_levels_agree,
    assert_rtl_passes,
    assert_survives_stalls,
    load,
    vector_files,
)

DESIGN = "rainbow.lss"
FIELDS = [(size, polynomial) for size, each in POLYNOMIALS.items() for polynomial in each]

# The paper's Table V: the input and the matrix after each iteration. The last one cannot be read
# in print; the test checks it against galois.
TABLE_V = [
    [list(bytes.fromhex(row)) for row in matrix.split()]
    for matrix in (
        "1b43d64241e6 134d5ea91781 1283790217df f367f25d67f5 1e98f63997ef",
        "01f44b2b0711 00004afe6eef 003a267e69a0 008261eb246a 00280afccd5c",
        "010069cfd878 00004afe6eef 0001a96ea423 0000102f2c48 0000cb5d8910",
        "010000efe575 00000152d5ae 000100be92ad 0000003bbac0 00000051fb68",
        "01000000b454 000001009f4e 00010000aa9a 00000001da52 00000000927e",
        "01000000004f 000001000000 000100000025 000000010022 000000000131",
    )
]


@st.composite
def points(draw, largest=40):
    n = draw(st.integers(1, largest))
    field, polynomial = draw(st.sampled_from(FIELDS))
    return {"n": n, "field": field, "polynomial": polynomial, "rows": draw(st.integers(1, n))}


def sparse_system(n, field, seed):
    """Many zeros, so that late pivots and singular systems are common."""
    random = np.random.default_rng(seed)
    keep = random.random((n, n + 1)) < random.uniform(0.2, 1)
    return random.integers(0, field, (n, n + 1)) * keep


@pytest.mark.parametrize("rows", [5, 2])
def test_table_v_iteration_by_iteration(rows, tmp_path):
    result = pqcsim.run(DESIGN, input=TABLE_V[0], rows=rows, trace=tmp_path / "lss.vcd")
    passes = -(-5 // rows)
    iterations = read_cycles(tmp_path / "lss.vcd")[5::passes][:6]
    assert [traced_matrix(each, 5, 8) for each in iterations] == TABLE_V
    assert [each["pivot_calc.pi"] for each in iterations[:5]] == [0, 2, 1, 3, 4]
    assert bytes(each["normaliser.inverse"] for each in iterations[:5]).hex() == "df0e727c8a"
    system = galois_field(256)(TABLE_V[0])
    solution = np.linalg.solve(system[:, :5], system[:, 5]).tolist()
    assert result.output == {"valid": True, "solution": solution, "pivot_rows": [0, 2, 1, 3, 4]}


def test_table_v_in_rtl():
    result = assert_levels_agree(DESIGN, ALL_LEVELS, input=TABLE_V[0])
    assert (result.cycles, bytes(result.output["solution"]).hex()) == (5, "4f25002231")
    assert_survives_stalls(DESIGN, level="rtl", input=TABLE_V[0])


def test_the_solution_follows_the_pivot_rows_and_not_their_inverse():
    matrix = [[0, 0, 1, 7], [1, 0, 0, 8], [0, 1, 0, 9]]
    output = assert_levels_agree(DESIGN, field=16, input=matrix).output
    assert output == {"valid": True, "solution": [8, 9, 7], "pivot_rows": [1, 2, 0]}


@pytest.mark.parametrize("path", vector_files("rainbow/lss_*.json"))
def test_known_answers(path):
    vector = load(path)
    n = vector["params"]["n"]
    result = assert_levels_agree(DESIGN, input=path)
    assert (result.output, result.cycles) == (vector["output"], n)
    assert assert_levels_agree(DESIGN, input=path, rows=min(n, 5)).output == vector["output"]
    if n <= 5:
        assert_rtl_passes(DESIGN, runs=[""], input=path)


@pytest.mark.full
@pytest.mark.parametrize("path", vector_files("rainbow/lss_*_n[123][24]_*.json"))
def test_large_known_answers_in_rtl(path):
    result = pqcsim.run(DESIGN, input=path, level="rtl")
    assert (result.output, result.cycles) == (load(path)["output"], result.params["n"])


@pytest.mark.parametrize(("size", "polynomial"), [(16, 0x13), (16, 0x19), (256, 0x11B)])
def test_solutions_against_galois(size, polynomial):
    field, seen = galois_field(size, polynomial), set()
    for seed in range(24):
        n = 1 + seed % 8
        system = field(sparse_system(n, size, seed))
        result = assert_levels_agree(DESIGN, field=size, polynomial=polynomial, input=system)
        valid = result.output["valid"]
        assert (valid, result.cycles) == (np.linalg.matrix_rank(system[:, :n]) == n, n)
        assert not valid or all(system[:, :n] @ field(result.output["solution"]) == system[:, n])
        seen.add(valid)
    assert seen == {False, True}


@pytest.mark.parametrize(("size", "polynomial"), [(16, 0x13), (256, 0x14D)])
def test_every_product_against_galois(size, polynomial):
    field = galois_field(size, polynomial)
    # Powers of a generator give the whole table without galois's slow element-wise products.
    powers = (field.primitive_element ** np.arange(size - 1)).view(np.ndarray)
    logs = np.argsort(np.r_[0, powers]) - 1
    for first in range(0, size * size, 128 * 129):
        a, b = np.divmod((first + np.arange(128 * 129).reshape(128, 129)) % size**2, size)
        expected = np.where(a * b == 0, 0, powers[(logs[a] + logs[b]) % (size - 1)])
        result = assert_levels_agree(
            DESIGN, operation="multiply", field=size, input={"a": a, "b": b}
        )
        assert (result.output["product"], result.cycles) == (expected.tolist(), 1)


@pytest.mark.parametrize("size", [16, 256])
def test_exactly_the_irreducible_polynomials_are_accepted(size):
    def accepts(polynomial):
        try:
            return bool(pqcsim.run(DESIGN, n=1, field=size, polynomial=polynomial))
        except pqcsim.InputError:
            return False

    expected = [int(each) for each in galois.irreducible_polys(2, size.bit_length() - 1)]
    assert [each for each in range(16, 512) if accepts(each)] == expected


def test_the_portable_path_agrees():
    points = [{"n": 40, "field": size, "seed": 1} for size in (16, 256)]
    fast = [pqcsim.run(DESIGN, **point).output for point in points]
    _core.force_portable(True)
    try:
        assert [assert_levels_agree(DESIGN, **point).output for point in points] == fast
    finally:
        _core.force_portable(False)


@settings(max_examples=200)
@given(points(), st.integers(0, 2**32))
def test_levels_agree_on_any_data(params, seed):
    n = params["n"]
    result = assert_levels_agree(DESIGN, input=sparse_system(n, params["field"], seed), **params)
    assert result.cycles == n * -(-n // params["rows"])
    assert_levels_agree(DESIGN, operation="multiply", seed=seed, **params)


@settings(max_examples=10)
@given(points(largest=7), st.integers(0, 2**32))
def test_rtl_agrees_on_random_points(params, seed):
    assert_rtl_passes(DESIGN, input=sparse_system(params["n"], params["field"], seed), **params)
    assert_rtl_passes(DESIGN, ["", "+stall=30 +repeat=2"], operation="multiply", **params)
    assert_survives_stalls(DESIGN, operation="multiply", **params)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"field": 32}, "params.field: must be 16 or 256, got 32"),
        ({"polynomial": 0x101}, r"params.polynomial: 257 \(0x101\) is reducible.*283, 285"),
        ({"field": 16, "polynomial": 0x11B}, r"has degree 8. GF\(16\) needs .*: 19, 25, 31"),
        ({"n": 4, "rows": 5}, "params.rows: must be from 1 to n = 4"),
        ({"input": [[1, 16]], "field": 16}, r"input.matrix\[0\]\[1\]: .* from 0 to 15, got 16"),
        ({"input": [[1, 2], [3, 4]]}, r"input.matrix\[0\]: expected 3 entries, got 2"),
        ({"input": []}, "input.matrix: must have 1 to 1024 rows"),
        ({"input": [[1, 2]], "n": 3}, "params.n is 3, but the input implies 1"),
        ({"input": {"a": [[1, 2]]}, "operation": "multiply"}, "input.b: missing"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(pqcsim.InputError, match=message):
        pqcsim.run(DESIGN, **settings)


@pytest.mark.parametrize(
    ("preset", "n", "size", "polynomial"), [("uov-ip", 44, 256, 0x11B), ("uov-is", 64, 16, 0x13)]
)
def test_uovs_presets_solve_in_its_fields(preset, n, size, polynomial):
    field = galois_field(size, polynomial)
    system = field.Random((n, n + 1), seed=1)
    result = assert_levels_agree(preset, input=np.array(system))
    solution = field(result.output["solution"])
    assert np.array_equal((system[:, :-1] * solution).sum(axis=1), system[:, -1])
    assert result.cycles == 4 * n

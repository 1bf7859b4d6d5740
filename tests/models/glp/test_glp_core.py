import random
import statistics

import pqcsim
import pytest
from glp_reference import Glp
from support import (
    MODEL_LEVELS,
    assert_in_lock_step,
    assert_levels_agree,
    assert_rtl_passes,
    assert_survives_reset,
    assert_survives_stalls,
    assert_yosys_reads_alike,
    load,
    vector_files,
)

# The analytic level is compared wherever its count is not an expected value.
WITH_RTL = (*MODEL_LEVELS, "rtl")
# Between them: high parts of one, two and three bytes, and from 1 to 17 escapes allowed.
SCHEMES = [
    {"n": 32, "p": 12289, "k": 1024},
    {"n": 32, "p": 192193, "k": 1024},
    {"n": 32, "p": 1073741441, "k": 1500},
    {"n": 64, "p": 8383489, "k": 2047},
    {"n": 128, "p": 1073738753, "k": 3000000},
]
SMALL = SCHEMES[1]


def clocks(back_end, front_end):
    return {"back_end": back_end, "front_end": front_end}


def sign_input(draw, **more):
    seeds = {"key_seed": draw.randbytes(32), "sign_seed": draw.randbytes(32)}
    return {**seeds, "message": draw.randbytes(draw.choice([0, 1, 32, 103, 200])), **more}


def verify(operands, signature, levels=MODEL_LEVELS, **settings):
    given = {key: operands[key] for key in ("key_seed", "message")} | {"signature": signature}
    result = assert_levels_agree("glp.core", levels, operation="verify", input=given, **settings)
    return result.output["valid"]


@pytest.mark.parametrize("path", vector_files("glp/sign_*.json"))
def test_signing_vectors(path):
    vector = load(path)
    signed = assert_levels_agree("glp.core", MODEL_LEVELS, input=path, lanes=4).output
    seed = {"key_seed": vector["input"]["key_seed"]}
    key = assert_levels_agree("glp.core", MODEL_LEVELS, operation="keygen", input=seed).output
    assert {name: (signed | key)[name] for name in vector["output"]} == vector["output"]


@pytest.mark.parametrize("path", vector_files("glp/verify_*.json"))
def test_verification_vectors(path):
    result = assert_levels_agree("glp-verify-lx16", MODEL_LEVELS, input=path, requests=0)
    assert result.output == load(path)["output"]


def test_the_published_parameters_against_the_definition():
    operands = sign_input(random.Random(3))
    result = assert_levels_agree("glp-lx16", MODEL_LEVELS, input=operands, requests=0)
    assert result.output["signature"] == Glp(512, 8383489, 16384).sign(*operands.values())[0].hex()
    assert result.phases["hash"] == 11704 * result.output["attempts"]
    assert result.phases["sparse"] == 32 * sum(each["columns"] for each in result.output["trace"])


def test_keys_have_the_published_sizes():
    key = pqcsim.run("glp.core", operation="keygen", input={"key_seed": bytes(32)}).output
    a, s1, s2, t = Glp(512, 8383489, 16384).key(bytes(32))
    assert [key[name] for name in ("a", "s1", "s2", "t")] == [list(x) for x in (a, s1, s2, t)]
    public = sum(x << 23 * i for i, x in enumerate(t))
    halves = [sum((x + 1) * 3**i for i, x in enumerate(s)) for s in (s1, s2)]
    assert key["public_key"] == public.to_bytes(11776 // 8, "little").hex()
    assert key["secret_key"] == (halves[0] | halves[1] << 812).to_bytes(1624 // 8, "little").hex()


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("unit", ["schoolbook", "ntt"])
def test_levels_agree_at_random_points_and_clocks(unit, seed):
    draw = random.Random(seed)
    scheme = draw.choice(SCHEMES)
    settings = {
        "engines": draw.randint(1, 3),
        "multipliers": draw.randint(1, 9),
        "buffer_depth": draw.randint(1, 5),
        "lanes": 2 ** draw.randint(0, 4 if unit == "ntt" else 5),
        "sparse_lanes": 2 ** draw.randint(0, 5),
        "pipeline_depth": draw.randint(6 if unit == "ntt" else 4, 30),
        "multiplier_unit": unit,
        "hash_unit": draw.choice(["shake", "opaque"]),
        "hash_cycles": draw.randint(64, 3000),
        "clock_mhz": clocks(100, draw.choice([100, 200, 50, 0.7, *[draw.uniform(20, 600)] * 6])),
        **scheme,
    }
    more = [draw.randbytes(5), b""]
    counter, engine = draw.choice([0, 2**32 - 2, 2**63]), draw.randrange(settings["engines"])
    operands = sign_input(draw, first_counter=counter, more_messages=more, engine=engine)
    signed = assert_levels_agree("glp.core", MODEL_LEVELS, input=operands, **settings).output

    seeds = operands["key_seed"], operands["sign_seed"]
    signatures = [signed["signature"], *signed["more_signatures"]]
    for message, signature in zip([operands["message"], *more], signatures, strict=True):
        expected, counter = Glp(**scheme).sign(*seeds, message, counter)
        assert signature == expected.hex()
    assert verify(operands, signed["signature"], **settings)
    assert not verify(operands | {"message": b"other"}, signed["signature"], **settings)
    assert_levels_agree("glp.core", MODEL_LEVELS, operation="keygen", **settings)


def test_every_outcome_of_an_attempt_is_met():
    runs = [assert_levels_agree("glp.core", MODEL_LEVELS, seed=seed, **SMALL) for seed in range(60)]
    outcomes = {attempt["outcome"] for run in runs for attempt in run.output["trace"]}
    assert outcomes == {"accept", "range", "escapes"}


def test_a_key_may_be_given_as_polynomials():
    operands = sign_input(random.Random(1))
    a, s1, s2, t = Glp(**SMALL).key(operands.pop("key_seed"))
    signed = pqcsim.run("glp.core", input=operands | {"a": a, "s1": s1, "s2": s2}, **SMALL)
    claim = {"a": a, "t": t, "message": operands["message"]}
    claim["signature"] = signed.output["signature"]
    assert pqcsim.run("glp.core", operation="verify", input=claim, **SMALL).output["valid"]


def test_a_malformed_signature_is_not_valid():
    operands = sign_input(random.Random(2))
    good, _ = Glp(**SMALL).sign(*operands.values())
    number = int.from_bytes(good, "little")
    padding, z1_too_large, all_escapes = 1 << 8 * len(good) - 1, 2047 << 32, 2**64 - 1 << 32 + 352
    broken = [
        (number | x).to_bytes(len(good), "little") for x in (padding, z1_too_large, all_escapes)
    ]
    assert verify(operands, good, **SMALL)
    for signature in (b"", good[:-1], good + b"\0", *broken):
        assert not verify(operands, signature, **SMALL)


def test_a_z1_out_of_range_is_refused_even_if_the_hash_fits():
    glp, message = Glp(**SMALL), b"m"
    zero = [0] * glp.n
    digest = glp.hash(message, zero)
    for z, valid in ((glp.bound, True), (glp.bound + 1, False)):
        signature = glp.pack(digest, [z, *zero[1:]], zero, [])
        operands = {"a": zero, "t": zero, "message": message, "signature": signature}
        result = assert_levels_agree(
            "glp.core", MODEL_LEVELS, operation="verify", input=operands, **SMALL
        )
        assert result.output["valid"] == valid
        assert_rtl_passes(
            "glp.core", ("",), operation="verify", input=operands, signer=False, **SMALL
        )


def test_the_ntt_signs_as_the_papers_multiplier_does():
    paper, ntt = (
        assert_levels_agree("glp-lx16", MODEL_LEVELS, requests=0, seed=1, **settings)
        for settings in ({}, {"multiplier_unit": "ntt"})
    )
    assert paper.params["multiplier_unit"] == "schoolbook"
    assert ntt.output == paper.output


def test_the_ntt_transforms_a_once_for_all_candidates():
    settings = {"multiplier_unit": "ntt", "multipliers": 1, "sparse_lanes": 32, "clock_mhz": 100}
    rate = pqcsim.run("glp.core", requests=200, **settings)
    cycles_per_attempt = 100e6 / rate.ops_per_second / rate.figures["mean_attempts"]
    sampler, transform, product, add, copier = 3620, 9 * 256, 512, 514, 514
    expected = sampler + 2 * transform + product + add + copier
    assert cycles_per_attempt == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("unit", ["schoolbook", "ntt"])
def test_the_analytic_level_gives_a_signatures_mean(unit):
    settings = {"clock_mhz": clocks(162, 270), "multipliers": 3, "multiplier_unit": unit, **SMALL}
    expected = pqcsim.run("glp.core", level="analytic", **settings)
    cycles = [pqcsim.run("glp.core", seed=seed, **settings).cycles for seed in range(400)]
    assert expected.cycles_are_expected
    assert abs(statistics.mean(cycles) - expected.cycles) < 3 * statistics.stdev(cycles) / 20


@pytest.mark.parametrize("operation", ["keygen", "verify", "sign"])
def test_back_pressure(operation):
    assert_survives_stalls("glp.core", operation=operation, clock_mhz=clocks(100, 237), **SMALL)


# A repeat loads a new key while the multipliers still work for the old one.
@pytest.mark.parametrize(
    "settings",
    [
        {"multipliers": 3, "buffer_depth": 3, "lanes": 4, "sparse_lanes": 4, "n": 32}
        | {"k": 6000, "clock_mhz": clocks(100, 137)},
        {"operation": "keygen", "multipliers": 2, "clock_mhz": clocks(170, 61), **SMALL},
        {"operation": "verify", "multipliers": 2, "clock_mhz": clocks(162, 270), **SCHEMES[0]},
    ],
    ids=["sign", "keygen", "verify"],
)
def test_rtl(settings):
    assert_rtl_passes("glp.core", ("", "+stall=30 +repeat=2"), **settings)


@pytest.mark.parametrize(
    "settings",
    [
        # Three attempts, so that a multiplier uses the transform of a that it has kept.
        {
            "multipliers": 2,
            "lanes": 2,
            "sparse_lanes": 32,
            "n": 32,
            "k": 1500,
            "p": 12289,
            "seed": 10,
        },
        {"operation": "verify", "signer": False, "lanes": 4, "pipeline_depth": 6, **SCHEMES[0]},
    ],
    ids=["sign", "verify"],
)
def test_rtl_with_the_ntt(settings):
    settings = settings | {"multiplier_unit": "ntt", "clock_mhz": clocks(100, 137)}
    assert_rtl_passes("glp.core", ("", "+stall=30 +repeat=2"), **settings)


@pytest.mark.parametrize("operation", ["sign", "verify"])
def test_a_reset_leaves_no_trace_in_the_ntt(operation):
    settings = {"multiplier_unit": "ntt", "multipliers": 2, "operation": operation, **SMALL}
    assert_survives_reset("glp.core", shares=[share / 16 for share in range(1, 16)], **settings)


@pytest.mark.full
@pytest.mark.parametrize("operation", ["sign", "verify", "keygen"])
def test_the_ntt_at_the_published_size_under_verilator(operation):
    settings = {"multiplier_unit": "ntt", "multipliers": 2, "lanes": 2, "seed": 1}
    settings |= {"operation": operation, "clock_mhz": clocks(162, 270)}
    assert_levels_agree("glp.core", WITH_RTL, **settings)
    assert_in_lock_step("glp.core", **settings)


@pytest.mark.full
@pytest.mark.parametrize("operation", ["sign", "verify"])
def test_yosys_reads_the_rtl_as_the_simulators_do(operation):
    point = {"n": 32, "k": 6000, "multipliers": 2, "lanes": 4, "sparse_lanes": 4}
    assert_yosys_reads_alike("glp.core", operation=operation, **point)


@pytest.mark.full
def test_rtl_level_at_clock_ratios_that_are_not_whole():
    point = {"engines": 2, "multipliers": 3, "buffer_depth": 2, **SMALL}

    def meets_every_outcome(operands):
        trace = pqcsim.run("glp.core", input=operands, **point).output["trace"]
        return len(trace) < 8 and len({attempt["outcome"] for attempt in trace}) == 3

    inputs = (sign_input(random.Random(seed), more_messages=[b"next"]) for seed in range(1000))
    inputs = filter(meets_every_outcome, inputs)
    for engine, ratio in ((0, clocks(162, 270)), (1, clocks(204, 416)), (0, clocks(100, 61.7))):
        settings, operands = point | {"clock_mhz": ratio}, next(inputs) | {"engine": engine}
        signed = assert_levels_agree("glp.core", WITH_RTL, input=operands, **settings).output
        assert verify(operands, signed["signature"], WITH_RTL, **settings)
        assert not verify(operands, signed["signature"][2:], WITH_RTL, **settings)
        assert_levels_agree("glp.core", WITH_RTL, operation="keygen", **settings)


@pytest.mark.full
@pytest.mark.parametrize(
    "path", vector_files("glp/sign_typical.json") + vector_files("glp/verify_[gz]*.json")
)
def test_vectors_at_the_rtl_level(path):
    settings = {"multipliers": 2, "lanes": 32, "sparse_lanes": 8, "clock_mhz": clocks(162, 270)}
    operation = path.stem.partition("_")[0]
    result = assert_levels_agree("glp.core", WITH_RTL, operation=operation, input=path, **settings)
    name = "signature" if operation == "sign" else "valid"
    assert result.output[name] == load(path)["output"][name]


def test_the_opaque_hash_is_fitted_and_has_no_rtl(tmp_path):
    assert pqcsim.run("glp-lx16", level="analytic").fitted == ["hash_cycles"]
    assert pqcsim.run("glp-lx16", level="analytic", hash_unit="shake").fitted == []
    with pytest.raises(pqcsim.InputError, match=r"does not name its hash.*--set hash_unit=shake"):
        pqcsim.export("glp-lx16", tmp_path)


def test_the_datasheet_warns_of_a_repeated_seed(tmp_path):
    datasheet = (pqcsim.export("glp.core", tmp_path, **SMALL) / "README.md").read_text()
    assert "same seed and counter give the secret key away" in datasheet


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n": 500}, "params.n: must be a power of two"),
        ({"n": 16}, "params.n: must be a whole number from 32"),
        ({"p": 8383491}, "params.p: .* not prime"),
        ({"p": 12289}, "params.p: must be above 8k"),
        ({"k": 1024}, "params.k: .* practically never end. Allowed: 4760 or more"),
        ({"k": 20}, "params.k: .* chance of 0, so"),
        ({"sparse_lanes": 3}, "params.sparse_lanes: must be a power of two"),
        ({"multiplier_unit": "ntt", "lanes": 64}, "params.lanes: .* work: 1, 2, 4, 8, 16, 32$"),
        ({"multiplier_unit": "ntt", "pipeline_depth": 5}, "params.pipeline_depth: .* at least 6"),
        ({"signer": False}, "operation: with signer off the core can only verify"),
        ({"signer": False, "multipliers": 2}, "params.multipliers: a verifier's engine"),
        ({"message_bytes": 64, "message_capacity": 64}, "params.message_capacity: must be above"),
        ({"arrival_rate": 5, "requests": 0}, "params.requests: must be above 0"),
        ({"arrival_rate": 1, "requests": 10**8}, "params.requests: .* outlast"),
        ({"n": 8192, "p": 1073692673, "k": 10**5, "clock_mhz": 0.001}, "clock_mhz: .* too long"),
        ({"input": {"key_seed": "00", "message": ""}}, "input.key_seed: expected 32 bytes"),
        ({"input": {"key_seed": bytes(32), "message": ""}}, "input.sign_seed: missing"),
        ({"input": {"key_seed": bytes(32), "a": [], "message": ""}}, "input.a: give either"),
        ({"input": {"engine": 1, "message": ""}}, "input.engine: .* from 0 to 0"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(pqcsim.InputError, match=message):
        pqcsim.run("glp.core", **settings)

"""picnic.core: known answers, the cycles of the authors' hardware, and level against level."""

import random
from functools import cache

import pqcsim
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from picnic_examples import (
    KNOWN_DIGESTS,
    KNOWN_KEYS,
    KNOWN_MESSAGE,
    flipped,
    reduced_sizes,
    resized,
    sha256,
    to_verify,
    used_phases,
)
from support import assert_levels_agree, assert_survives_stalls, load, vector_files

DESIGN = "picnic.core"
PRESETS = ("picnic-l1", "picnic-l5")


def verify(target, operands, **params):
    return assert_levels_agree(target, operation="verify", input=operands, **params)


@cache
def signed_example(preset):
    operands = KNOWN_KEYS[preset] | {"message": KNOWN_MESSAGE}
    return to_verify(operands, assert_levels_agree(preset, input=operands))


@pytest.mark.parametrize("preset", PRESETS)
def test_public_known_answers(preset):
    assert sha256(signed_example(preset)["signature"]) == KNOWN_DIGESTS[preset]
    assert verify(preset, signed_example(preset)).output == {"valid": True}


@pytest.mark.parametrize(
    ("preset", "cycles"), [("picnic-l1", (31252, 29523, 7)), ("picnic-l5", (154483, 146583, 11))]
)
def test_cycles_of_the_authors_vhdl(preset, cycles):
    operands = KNOWN_KEYS[preset] | {"message": bytes(range(64)).hex()}
    signed = assert_levels_agree(preset, input=operands)
    verified = verify(preset, to_verify(operands, signed))
    assert (signed.cycles, verified.cycles, signed.io_cycles) == cycles


@pytest.mark.parametrize("path", vector_files("picnic/sign_*.json"))
def test_signing_vectors(path):
    vector = load(path)
    signed = assert_levels_agree(DESIGN, input=vector["input"], **vector["params"])
    output = signed.output | {"signature_sha256": sha256(signed.output["signature"])}
    assert {name: output[name] for name in vector["output"]} == vector["output"]
    verified = verify(DESIGN, to_verify(vector["input"], signed), **vector["params"])
    assert verified.output["valid"]
    if "cycles" in vector:
        assert used_phases(signed) == vector["cycles"]["sign_phases"]
        assert used_phases(verified) == vector["cycles"]["verify_phases"]


@pytest.mark.parametrize("path", vector_files("picnic/verify_reject_*.json"))
def test_rejection_vectors(path):
    vector = load(path)
    base = load(path.with_name(vector["base"]))["input"]
    good = to_verify(base, pqcsim.run(DESIGN, input=base, **vector["params"]))
    for case in vector["cases"]:
        change = flipped if "xor" in case["change"] else resized
        result = verify(DESIGN, change(good, **case["change"]), **vector["params"])
        assert result.output == {"valid": False}, case["name"]
        if "cycles" in case:
            assert result.cycles == case["cycles"], case["name"]
        else:
            assert result.phases["repetitions"] == 0, case["name"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.data())
def test_no_damaged_signature_is_valid(data):
    good = signed_example("picnic-l1")
    length = len(good["signature"]) // 2
    changes = st.one_of(st.integers(-length, 3 * length), st.integers(-40, 40), st.just(-length))
    offsets = st.one_of(st.integers(0, 90), st.integers(0, length - 1))
    damaged = st.one_of(
        changes.filter(bool).map(lambda change: resized(good, change)),
        st.tuples(offsets, st.integers(1, 255)).map(lambda at: flipped(good, "signature", *at)),
    )
    assert verify("picnic-l1", data.draw(damaged)).output == {"valid": False}


def test_a_set_fill_bit_of_a_transcript_is_malformed():
    last_byte_of_first_transcript = 110 + 32 + 64 + 142
    damaged = flipped(signed_example("picnic-l5"), "signature", last_byte_of_first_transcript, 1)
    result = verify("picnic-l5", damaged)
    assert (result.output["valid"], result.phases["repetitions"]) == (False, 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_keygen(preset):
    keys, ciphertext = KNOWN_KEYS[preset], signed_example(preset)["ciphertext"]
    result = assert_levels_agree(preset, operation="keygen", input=keys)
    identifier = f"0{preset[-1]}"
    assert result.output["public_key"] == identifier + ciphertext + keys["plaintext"]
    assert result.output["private_key"] == identifier + keys["key"] + ciphertext + keys["plaintext"]


@pytest.mark.parametrize("seed", range(18))
def test_levels_agree_on_random_knobs(seed):
    draw = random.Random(seed)
    knobs = {
        "overlap": ("none", "tapes", "full")[seed % 3],
        "rounds_per_cycle": 24 if seed >= 12 else draw.choice([1, 2, 3, 4, 6, 8, 12]),
        "constants": draw.choice(["optimised", "reduced_keys", "plain"]),
        "message_bytes": draw.randint(0, 400),
        "seed": seed,
    }
    if seed % 4 == 1:
        knobs |= {"matrices": "bram", "rows_per_cycle": draw.randint(9, 128)}
    preset = PRESETS[seed >= 15]
    assert_levels_agree(preset, build=draw.choice(["both", "sign"]), **knobs)
    assert assert_levels_agree(preset, operation="verify", build="verify", **knobs).output["valid"]


@pytest.mark.parametrize("seed", range(12))
def test_reduced_instances(seed):
    preset, sizes = PRESETS[seed % 2], reduced_sizes(random.Random(seed))
    assert_levels_agree(preset, overlap=("none", "tapes", "full")[seed % 3], **sizes)
    assert assert_levels_agree(preset, operation="verify", **sizes).output["valid"]


def test_a_reduced_cipher_takes_the_first_bits():
    keys, cipher = KNOWN_KEYS["picnic-l1"], {"n": 24, "m": 4, "r": 12}
    first = {name: value[:6] for name, value in keys.items()}
    expected = pqcsim.run("picnic.lowmc", input=first, **cipher).output["ciphertext"]
    result = assert_levels_agree("picnic-l1", operation="keygen", input=keys, **cipher)
    assert result.output["ciphertext"] == expected.ljust(32, "0")


def test_a_slow_real_encryption_outlasts_the_seeds():
    result = assert_levels_agree("picnic-l1", matrices="bram", rows_per_cycle=1)
    assert result.phases["seeds"] == 2 + 20 * 129


# Around the ends of a word, of a block of the seed and challenge hashes, and of a segment.
@pytest.mark.parametrize("length", [0, 1, 16, 117, 118, 150, 151, 152, 65520, 65521, 140000])
def test_messages_of_any_length(length):
    assert_levels_agree("picnic-l1", message_bytes=length)
    result = assert_levels_agree("picnic-l1", operation="verify", message_bytes=length)
    assert result.output["valid"]


@pytest.mark.parametrize("operation", ["sign", "verify", "keygen"])
@pytest.mark.parametrize("preset", PRESETS)
def test_back_pressure(preset, operation):
    assert_survives_stalls(preset, operation=operation)


def test_the_analytic_level_gives_the_mean():
    expected = pqcsim.run("picnic-l1", level="analytic")
    mean = sum(pqcsim.run("picnic-l1", seed=seed).cycles for seed in range(36)) / 36
    assert expected.cycles_are_expected
    assert expected.cycles == pytest.approx(mean, abs=6)  # three standard errors


def test_overlap_buys_time_with_buffers():
    none, tapes, full = (pqcsim.run("picnic-l5", overlap=x) for x in ("none", "tapes", "full"))
    assert none.cycles > tapes.cycles > full.cycles
    assert none.resources["ff"] == tapes.resources["ff"] < full.resources["ff"]


def test_the_link_is_reported_apart():
    alone = pqcsim.run("picnic-l1")
    linked = pqcsim.run("picnic-l1", link_bandwidth=2000, link_latency=1500)
    assert "link_us" not in alone.figures
    assert (linked.latency_us, linked.resources) == (alone.latency_us, alone.resources)
    assert linked.figures["link_us"] == pytest.approx(16 * (6 + 2056) / 2000 + 3)


@pytest.mark.parametrize(
    ("given_settings", "message"),
    [
        ({"rounds_per_cycle": 5}, "params.rounds_per_cycle"),
        ({"link_latency": 5}, "params.link_bandwidth"),
        ({"build": "verify"}, "operation: build=verify cannot sign"),
        ({"build": "sign", "operation": "verify", "level": "analytic"}, "cannot verify"),
        ({"n": 129}, "params.n: this instance allows 3 to 128"),
        ({"n": 20}, "params.m: .*Allowed: 1 to 6"),
        ({"r": 4}, "params.r: .*5 to 38"),
        ({"r": 39}, "params.r: .*5 to 38"),
        ({"input": KNOWN_KEYS["picnic-l5"] | {"message": ""}}, "input.key: .*16"),
        (
            {"input": KNOWN_KEYS["picnic-l1"] | {"message": "", "ciphertext": "00" * 16}},
            "input.ciphertext",
        ),
    ],
)
def test_bad_input(given_settings, message):
    with pytest.raises(pqcsim.InputError, match=message):
        pqcsim.run("picnic-l1", **given_settings)

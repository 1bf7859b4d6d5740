"""Streams of requests, against queueing theory and against single operations."""

import statistics

import pqcsim
import pytest

SMALL = {"n": 32, "p": 192193, "k": 1024, "clock_mhz": {"back_end": 100, "front_end": 170}}


def stream(requests=3000, **settings):
    return pqcsim.run("glp.core", requests=requests, **SMALL | settings)


@pytest.mark.parametrize(
    ("settings", "bottleneck"),
    [
        ({"multipliers": 1, "sparse_lanes": 32}, "multipliers"),
        ({"multipliers": 6, "engines": 3}, "back_end"),
        ({"multipliers": 9, "sparse_lanes": 32, "clock_mhz": 100}, "sampler"),
        ({"operation": "verify", "engines": 2, "multipliers": 1}, "multipliers"),
        ({"operation": "verify", "engines": 40, "multipliers": 1, "requests": 800}, "request_port"),
    ],
)
def test_a_saturated_core_runs_at_its_bottlenecks_pace(settings, bottleneck):
    result = stream(**settings)
    bound = stream(level="analytic", **settings).ops_per_second
    assert result.bottleneck == bottleneck
    assert max(result.unit_utilisation.values()) <= 1
    tolerance = 0.005 + 4 * result.figures["relative_standard_error"]
    assert result.ops_per_second == pytest.approx(bound, rel=tolerance)


def test_the_standard_error_is_the_spread_between_seeds():
    results = [stream(500, seed=seed) for seed in range(200)]
    rates = [result.ops_per_second for result in results]
    reported = statistics.mean(result.figures["relative_standard_error"] for result in results)
    assert statistics.stdev(rates) / statistics.mean(rates) == pytest.approx(reported, rel=0.15)
    truth = stream(level="analytic").ops_per_second
    intervals = [
        (r.figures["ops_per_second_low"], r.figures["ops_per_second_high"]) for r in results
    ]
    assert sum(low < truth < high for low, high in intervals) >= 181  # 190, less three deviations


def test_verification_under_random_arrivals_is_an_m_d_1_queue():
    point = {"operation": "verify", "multipliers": 1}
    single = stream(0, **point)
    service_us, load = (single.cycles + single.io_cycles) / 100, 0.5
    result = stream(8000, arrival_rate=round(1e6 * load / service_us), **point)
    pollaczek_khinchine = service_us * (1 + load / (2 * (1 - load)))
    assert result.figures["latency_mean_us"] == pytest.approx(pollaczek_khinchine, rel=0.05)
    assert result.ops_per_second == pytest.approx(1e6 * load / service_us, rel=0.04)


def test_a_deep_buffer_shortens_the_tail_under_light_load():
    point = {"multipliers": 1, "sparse_lanes": 32, "arrival_rate": 1000}
    shallow, deep = (stream(buffer_depth=depth, **point).figures for depth in (1, 48))
    assert deep["latency_p99_us"] < shallow["latency_p99_us"] / 2
    assert 40 < deep["buffer_mean_entries"] < 48
    tail = [deep[f"latency_{name}_us"] for name in ("p50", "p90", "p99", "max")]
    assert tail == sorted(set(tail))


def test_a_study_may_aim_at_a_measured_figure():
    base = {"design": "glp.core", "params": {"n": 32, "p": 192193, "k": 1024, "requests": 200}}
    study = {"base": base, "sweep": {"multipliers": [1, 4]}, "level": "transaction"}
    frame = pqcsim.sweep(study | {"objectives": ["figures.latency_mean_us"]}, jobs=1)
    assert frame["pareto"].tolist() == [False, True]


def test_an_overload_is_named():
    assert any("does not settle" in each for each in stream(200, arrival_rate=10**6).warnings)


def test_the_workload_leaves_the_published_clock_alone():
    assert pqcsim.run("glp-lx16", level="analytic", arrival_rate=300).clock_source == "published"
    assert pqcsim.run("glp-lx16", level="analytic", multipliers=6).clock_source == "predicted"


@pytest.mark.full
def test_a_preset_runs_enough_real_signatures():
    result = pqcsim.run("glp-lx100")
    assert result.figures["relative_standard_error"] < 0.005
    assert result.ops_per_second == pytest.approx(4284, rel=0.05)
    assert result.figures["acceptance_rate"] == pytest.approx(0.134484, rel=0.013)
    assert result.figures["longest_signature_bits"] == 8954

"""Runs one config at one level."""

import json
import time
import warnings
from contextlib import ExitStack
from typing import Any

import orjson

from pqcsim import catalog
from pqcsim.config import Config, Target, configure
from pqcsim.errors import InputError, PqcsimWarning
from pqcsim.estimate import estimate
from pqcsim.fields import as_integer, located
from pqcsim.files import PathLike, replacing
from pqcsim.point import Point, resolve
from pqcsim.result import Result


def run(
    target: Target,
    *,
    trace: PathLike | None = None,
    activity: bool = False,
    stall_percent: int = 0,
    **settings: Any,
) -> Result:
    """Simulates `target`: a config file, a preset, a design's name or a config mapping.

    Keyword arguments set the design's parameters, or `level`, `operation`, `input`, `seed`,
    `device`, `clock_mhz` and `profile`. At the cycle level, `trace` names a VCD file to write and
    `activity` records when each unit is busy. `stall_percent` holds the streams back at random.

    >>> run("ledacrypt-1", cores=5).cycles
    6722
    """
    config = configure(target, settings)
    result = evaluate(config, trace=trace, activity=activity, stall_percent=stall_percent)
    for message in result.warnings:
        warnings.warn(message, PqcsimWarning, stacklevel=2)
    return result


def evaluate(
    config: Config,
    *,
    trace: PathLike | None = None,
    activity: bool = False,
    stall_percent: int = 0,
) -> Result:
    """Like `run`, but leaves the result's warnings for the caller to show."""
    start = time.perf_counter()
    point = resolve(config)
    level = _choose_level(point, trace is not None or activity, stall_percent)
    predicted = estimate(point)
    options: dict[str, Any] = {
        "level": level,
        "clock_mhz": predicted.clock.domains_mhz,
        "activity": activity,
        "stall_percent": as_integer(stall_percent, "stall_percent", 0, 95),
    }
    if level == "rtl":
        from pqcsim.rtl.verilator import build_library

        with located(config.origin):
            point.job.check_input()  # before a build that may take minutes
        options["rtl_library"] = str(build_library(point))
    with ExitStack() as stack:
        if trace is not None:
            scratch = stack.enter_context(replacing(trace))
            scratch.touch()
            options["trace"] = str(scratch)
        with located(config.origin):
            outcome = orjson.loads(point.job.simulate(orjson.dumps(options).decode()))

    area, clock = predicted.area, predicted.clock
    mhz = clock.domains_mhz[0]
    interval = outcome.pop("cycles_per_operation")
    is_core = catalog.designs()[point.design]["kind"] == "core"
    return Result(
        design=point.design,
        operation=point.operation,
        level=level,
        params=point.params,
        fitted=point.fitted,
        seed=config.seed,
        device=point.device.name,
        speed_grade=clock.speed_grade,
        clock_mhz=clock.mhz,
        clock_source=clock.source,
        clock_range_mhz=clock.range_mhz,
        critical_path=clock.critical_path,
        latency_us=outcome["cycles"] / mhz,
        ops_per_second=1e6 * mhz / interval if is_core else None,
        resources=area.total,
        resources_source=area.source,
        resources_range=area.range,
        resources_by_unit=area.by_unit,
        extrapolated=area.extrapolated,
        utilisation=area.utilisation,
        limiting_resource=area.limiting_resource,
        fits=area.fits,
        warnings=predicted.warnings + outcome.pop("warnings", []),
        setup_seconds=time.perf_counter() - start - outcome["host_seconds"],
        **outcome,
    )


def _choose_level(point: Point, observed: bool, stall_percent: int) -> str:
    level = point.config.level or ("cycle" if observed else catalog.default_level(point.design))
    levels = catalog.designs()[point.design]["levels"]
    if level not in levels:
        raise InputError(
            f"level: {point.design} has no {level} level. Allowed: {', '.join(levels)}"
        )
    if observed and level != "cycle":
        raise InputError(f"level: traces and unit activity need the cycle level, not {level}")
    if stall_percent and level not in ("cycle", "rtl"):
        raise InputError(f"level: stalls need the cycle or rtl level, not {level}")
    return level


def edge_inputs(config: Config) -> dict[str, dict[str, Any]]:
    """The design's awkward inputs for these parameters, by name."""
    inputs: dict[str, dict[str, Any]] = json.loads(resolve(config).job.edge_inputs())
    return inputs

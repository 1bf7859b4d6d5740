"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pqcsim.config import Config, load_config
from pqcsim.errors import InputError

Target = Annotated[
    str, typer.Argument(help="A config file, a preset, a design's name, or results.csv:POINT.")
]
Results = Annotated[Path, typer.Argument(help="A sweep's folder, or its results.csv.")]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter; repeatable."),
]
Device = Annotated[
    str | None, typer.Option(metavar="PART", help="A part such as xc7a100t-2, or a device file.")
]
ClockMhz = Annotated[
    str | None, typer.Option(metavar="F", help="The clock; NAME=F,NAME=F for two domains.")
]
Level = Annotated[str | None, typer.Option(help="analytic, transaction, cycle or rtl.")]
Operation = Annotated[
    str | None, typer.Option(metavar="OP", help="One of the design's operations.")
]
Input = Annotated[
    Path | None,
    typer.Option("--input", metavar="FILE", help="Operands; without it they come from the seed."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Seed of the random operands.")]
Profile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A cost profile from `pqcsim calibrate`.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that exist.")]
Breakdown = Annotated[bool, typer.Option("--breakdown", help="Show resources unit by unit.")]


def target_config(
    target: str, assignments: list[str] | None, clock_mhz: str | None = None, **settings: Any
) -> Config:
    """The config of TARGET with the command line's adjustments."""
    settings["params"] = parse_assignments(assignments or [], "--set")
    if clock_mhz is not None:
        named = "=" in clock_mhz
        clocks = parse_assignments(clock_mhz.split(","), "--clock-mhz") if named else clock_mhz
        settings["clock_mhz"] = clocks
    return load_config(target).updated(settings)


def parse_assignments(assignments: list[str], option: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not (name and equals):
            raise InputError(f"{option} {assignment}: expected NAME=VALUE")
        if name in values:
            raise InputError(f"{option} {name}: given twice")
        values[name] = value
    return values

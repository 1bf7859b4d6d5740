"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from pqcsim.cli.targets import adjustments as adjustments
from pqcsim.cli.targets import cycle_range as cycle_range
from pqcsim.cli.targets import parse_assignments as parse_assignments
from pqcsim.cli.targets import target_config as target_config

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
Trace = Annotated[
    Path | None, typer.Option(metavar="FILE.vcd", help="Write the units' signals as a VCD.")
]
TraceCycles = Annotated[
    str | None, typer.Option(metavar="FIRST:LAST", help="Limit the trace to these cycles.")
]
StallPercent = Annotated[
    int, typer.Option(metavar="N", help="Hold each stream back in N % of the cycles.")
]
Axi = Annotated[
    int | None,
    typer.Option(metavar="BITS", help="Add an AXI4-Stream wrapper of 32, 64 or 128 bits."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that exist.")]
Breakdown = Annotated[bool, typer.Option("--breakdown", help="Show resources unit by unit.")]

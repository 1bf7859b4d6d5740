"""`pqcsim export`."""

from pathlib import Path
from typing import Annotated

import typer

import pqcsim
from pqcsim.cli import options


def export(
    target: options.Target,
    folder: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="Where to write.")],
    assignments: options.Assignments = None,
    device: options.Device = None,
    clock_mhz: options.ClockMhz = None,
    operation: options.Operation = None,
    operands: options.Input = None,
    seed: options.Seed = None,
    force: options.Force = False,
) -> None:
    """Write stand-alone SystemVerilog with a testbench, constraints and a datasheet."""
    config = options.target_config(
        target,
        assignments,
        clock_mhz,
        device=device,
        operation=operation,
        input=operands,
        seed=seed,
    )
    pqcsim.export(config, folder, force=force)
    print(f"Wrote {config.design} to {folder}. Check it with `make sim` in that folder.")

"""The command line. Each command imports what is slow to load only when it runs."""

import sys
import warnings
from typing import Annotated

import typer

import pqcsim
from pqcsim.cli import (
    browse,
    calibrate,
    constant_time,
    explore,
    hardware,
    installation,
    present,
    run,
    validate,
)
from pqcsim.cli.output import warn
from pqcsim.errors import PqcsimError

app = typer.Typer(
    help="Simulate, explore and export post-quantum accelerators for FPGAs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("list")(browse.list_all)
app.command()(browse.describe)
app.command()(run.run)
app.command()(explore.sweep)
app.command()(explore.best)
app.command()(present.plot)
app.command()(present.table)
app.command()(constant_time.constant_time)
app.command()(validate.validate)
app.command()(hardware.export)
app.command()(hardware.lockstep)
app.command()(calibrate.synth)
app.command()(calibrate.calibrate)
app.command()(installation.new)
app.command()(installation.doctor)
app.command()(installation.path)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"pqcsim {pqcsim.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Exit status: 0 done, 1 a check failed, 2 bad input or a missing tool."""
    warnings.showwarning = lambda message, *_, **__: warn(str(message))
    try:
        app(prog_name="pqcsim")
    except (PqcsimError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(getattr(error, "exit_status", 2))
    except MemoryError:
        print("error: out of memory; try smaller parameters or a lighter level", file=sys.stderr)
        sys.exit(2)

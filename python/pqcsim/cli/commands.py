"""Every command. Each imports what is slow to load only when it runs."""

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
app.command()(installation.schema)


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

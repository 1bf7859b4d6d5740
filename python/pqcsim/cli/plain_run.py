"""Reads an everyday `pqcsim run` without Typer, which takes longer to load than the run takes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

# The argument of `run` that each option fills, and its type.
VALUES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "--device": ("device", str),
    "--clock-mhz": ("clock_mhz", str),
    "--level": ("level", str),
    "--operation": ("operation", str),
    "--input": ("operands", Path),
    "--seed": ("seed", int),
}
FLAGS = {"--json": "as_json", "--breakdown": "breakdown"}


def read_plain_run(arguments: list[str]) -> dict[str, Any] | None:
    """The arguments of `run`; None for any other command line, help and mistakes included."""
    if arguments[:1] != ["run"]:
        return None
    options: dict[str, Any] = {}
    words = iter(arguments[1:])
    try:
        for word in words:
            if word in FLAGS:
                options[FLAGS[word]] = True
            elif word == "--set":
                options.setdefault("assignments", []).append(next(words))
            elif word in VALUES:
                name, convert = VALUES[word]
                options[name] = convert(next(words))
            elif word.startswith("-") or "target" in options:
                return None
            else:
                options["target"] = word
    except (StopIteration, ValueError):
        return None
    return options if "target" in options else None

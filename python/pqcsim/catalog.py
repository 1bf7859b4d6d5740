"""What is installed: designs, presets, and the data files that travel with them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from pqcsim import _core
from pqcsim.fields import as_choice

DATA_ROOT = Path(_core.__file__).parent / "data"
LEVELS = ("analytic", "transaction", "cycle", "rtl")


@cache
def designs() -> dict[str, dict[str, Any]]:
    """Every design's declaration: `summary`, `source`, `kind`, `levels`, `operations`, `params`."""
    return {entry["name"]: entry for entry in json.loads(_core.designs())}


@cache
def presets() -> dict[str, dict[str, Any]]:
    """The configurations that papers report. A preset's `clock_mhz` is the published clock."""
    paths = sorted((DATA_ROOT / "configs" / "presets").glob("*.json"), key=lambda path: path.stem)
    return {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in paths}


def operation(design: str, name: str | None) -> dict[str, Any]:
    """An operation's declaration; the design's first if `name` is None."""
    operations: dict[str, dict[str, Any]] = designs()[design]["operations"]
    if name is None:
        return next(iter(operations.values()))
    return operations[as_choice(name, "operation", operations, "operation")]


def default_level(design: str) -> str:
    """`cycle` for a kernel and `transaction` for a whole core."""
    return "transaction" if designs()[design]["kind"] == "core" else "cycle"


def published_files() -> list[Path]:
    """Each paper's `published.json`."""
    return sorted(DATA_ROOT.glob("models/*/published.json"))


@cache
def model_version() -> str:
    """A digest of the simulator and its data: it changes whenever a result might."""
    import hashlib

    digest = hashlib.sha256()
    package = Path(__file__).parent
    libraries = Path(_core.__file__).parent.glob("libpqcsim*")
    for path in [
        *sorted(libraries),
        *sorted(DATA_ROOT.rglob("*.*")),
        *sorted((package / "estimate").glob("*.py")),
    ]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]

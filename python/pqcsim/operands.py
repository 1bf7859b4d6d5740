"""Reads a design's operands from a file."""

import re
from pathlib import Path
from typing import Any

from pqcsim import catalog
from pqcsim.errors import InputError
from pqcsim.fields import as_integer, as_object, located
from pqcsim.files import PathLike, read_json, read_text


def read_operands(
    path: PathLike, design: str, operation: str | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The operands in a file, and the parameters stored beside them, if any.

    The file is a JSON object of operands, a known-answer file with `params` and `input`, or a
    bare matrix (JSON, CSV, text or .npy) for an operation that has a single operand.
    """
    suffix = Path(path).suffix.lower()
    if suffix == ".npy":
        content = _read_array(path)
    elif suffix == ".json" or read_text(path).lstrip().startswith(("{", "/")):
        content = read_json(path)
    else:
        content = _read_rows(path)
    with located(path):
        operands = name_operands(content, design, operation)
        if "input" in operands:
            stored_params = as_object(operands.get("params", {}), "params")
            stored_params.pop("set", None)  # the name of a parameter set, not a parameter
            return as_object(operands["input"], "input"), stored_params
        return operands, {}


def name_operands(content: Any, design: str, operation: str | None) -> dict[str, Any]:
    """Operands by name; a bare array stands for the operation's only operand."""
    if not isinstance(content, list) and not hasattr(content, "tolist"):
        return as_object(content, "input")
    names = list(catalog.operation(design, operation)["inputs"])
    if len(names) != 1:
        raise InputError(f"input: {design} needs an object with the fields {', '.join(names)}")
    return {names[0]: content}


def _read_array(path: PathLike) -> Any:
    import numpy as np

    try:
        return np.load(path, allow_pickle=False).tolist()
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"{path}: cannot read it as a NumPy array: {error}") from None


def _read_rows(path: PathLike) -> list[list[int]]:
    text = read_text(path)
    rows: list[list[int]] = []
    # In bracketed text a row ends at its bracket, since NumPy wraps long rows over lines.
    for line in text.split("]") if "[" in text else text.splitlines():
        cells = line.replace("[", " ").strip(",; \t\r\n")
        if cells:
            field = f"{path}: row {len(rows) + 1}"
            entries = re.split(r"\s*[,;]\s*|\s+", cells)
            rows.append([as_integer(entry.strip('"'), field) for entry in entries])
    return rows

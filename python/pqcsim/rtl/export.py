"""Writes a point as a folder of RTL that stands alone."""

import json
from pathlib import Path
from typing import Any

import pqcsim
from pqcsim import catalog
from pqcsim.config import Target, configure
from pqcsim.files import PathLike, refuse_overwrite, write_text
from pqcsim.point import Point, resolve
from pqcsim.result import Result
from pqcsim.rtl.sources import Sources, clock_ports, hex_file, load_sources, render
from pqcsim.simulate import run

MANIFEST_FORMAT = 1


def export(target: Target, folder: PathLike, *, force: bool = False, **settings: Any) -> Path:
    """Writes RTL, a self-checking testbench, constraints, tool scripts and a datasheet.

    `target` and the keyword arguments are those of `run`. A folder that is not empty is written
    to only with `force`, and then files of other names stay.
    """
    point = resolve(configure(target, settings))
    sources = load_sources(point)
    refuse_overwrite(folder, force)
    for name, text in _files(point, sources, run(point.config, level="transaction")).items():
        write_text(Path(folder) / name, text)
    return Path(folder)


def _files(point: Point, sources: Sources, result: Result) -> dict[str, str]:
    given = result.clock_mhz
    clock_mhz = list(given.values()) if isinstance(given, dict) else [given]
    vectors = json.loads(point.job.test_vectors(clock_mhz))
    rtl = {f"rtl/{name}": text for name, text in sources.modules.items()}
    words = {
        f"vectors/{stream}.hex": hex_file(rows)
        for stream, rows in (vectors["inputs"] | vectors["outputs"]).items()
        if rows
    }
    is_7_series = point.device.family == "xc7"
    top = sources.top
    constraints = f"{top}.xdc" if is_7_series else f"{top}.ucf"
    values = {
        "top": top,
        "version": pqcsim.__version__,
        "declared": catalog.designs()[point.design],
        "interface": point.interface,
        "clocks": dict(zip(clock_ports(point), clock_mhz, strict=True)),
        "result": result,
        "part": f"{point.device.name}{point.device.package}-{result.speed_grade}",
        "rtl": list(rtl),
        "tables": list(sources.tables),
        "words": list(words),
        "vectors": vectors,
        "constraints": constraints,
        "family": point.device.family,
        "is_7_series": is_7_series,
    }
    manifest = {
        "format": MANIFEST_FORMAT,
        "design": point.design,
        "top": top,
        "files": list(rtl),
        "tables": list(sources.tables),
        "testbench": f"tb/{top}_tb.sv",
        "params": point.params,
        "operation": point.operation,
        "cycles": result.cycles,
        "phases": result.phases,
        "io_cycles": result.io_cycles,
        "device": values["part"],
        "clock_mhz": result.clock_mhz,
    }
    files = rtl | sources.tables | words
    files[f"tb/{top}_tb.sv"] = render("testbench.sv", **values)
    files["Makefile"] = render("Makefile", **values)
    files[constraints] = render("clocks" + Path(constraints).suffix, **values)
    files[f"{top}.core"] = render("fusesoc.core", **values)
    files["README.md"] = render("datasheet.md", **values)
    if is_7_series:
        files["vivado.tcl"] = render("vivado.tcl", **values)
    files["manifest.json"] = json.dumps(manifest, indent=2) + "\n"
    return files

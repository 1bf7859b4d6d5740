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
from pqcsim.rtl import board
from pqcsim.rtl.manifest import MANIFEST_FORMAT, make_manifest
from pqcsim.rtl.sources import Sources, clock_ports, load_sources, render
from pqcsim.simulate import run

__all__ = ["MANIFEST_FORMAT", "export"]


def export(
    target: Target,
    folder: PathLike,
    *,
    axi: int | None = None,
    force: bool = False,
    **settings: Any,
) -> Path:
    """Writes RTL, a testbench, a self-test for a board, constraints, scripts and a datasheet.

    `target` and the keyword arguments are those of `run`. With `axi`, the top is an AXI4-Stream
    wrapper of that many bits, and a host script comes with it. A folder that is not empty is
    written to only with `force`, and then files of other names stay.
    """
    point = resolve(configure(target, settings))
    width = board.axi_width(axi)
    sources = board.wrap(point, load_sources(point), width)
    refuse_overwrite(folder, force)
    result = run(point.config, level="cycle" if width else "transaction", axi=axi)
    for name, text in _files(point, sources, result, width).items():
        write_text(Path(folder) / name, text)
    return Path(folder)


def _files(point: Point, sources: Sources, result: Result, axi: int) -> dict[str, str]:
    given = result.clock_mhz
    clock_mhz = list(given.values()) if isinstance(given, dict) else [given]
    vectors = json.loads(point.job.test_vectors(clock_mhz, axi))
    words = board.word_files("vectors", vectors["inputs"] | vectors["outputs"])
    selftest = board.selftest_files(point, sources, vectors, axi)
    files = {f"rtl/{name}": text for name, text in sources.modules.items()}
    files |= sources.tables | words | selftest

    top = sources.top
    part = f"{point.device.name}{point.device.package}-{result.speed_grade}"
    manifest = make_manifest(point, sources, result, part)
    modules = [name for name in selftest if name.startswith("selftest/") and name.endswith(".sv")]
    manifest["selftest"] = {"top": f"{top}_selftest", "files": manifest["files"] + modules}
    if axi:
        manifest["axi"] = board.wrapper_manifest(point, sources)
        files |= board.word_files("vectors", json.loads(point.job.encode()))
        files["host.py"] = Path(__file__).with_name("host.py").read_text(encoding="utf-8")

    is_7_series = point.device.family == "xc7"
    constraints = f"{top}.xdc" if is_7_series else f"{top}.ucf"
    values = {
        "top": top,
        "version": pqcsim.__version__,
        "declared": catalog.designs()[point.design],
        "interface": sources.interface,
        "core_interface": point.interface,
        "axi": manifest.get("axi"),
        "clocks": dict(zip(clock_ports(point), clock_mhz, strict=True)),
        "result": result,
        "part": part,
        "rtl": manifest["files"],
        "selftest": modules,
        "tables": list(sources.tables),
        "words": list(words),
        "vectors": vectors,
        "constraints": constraints,
        "family": point.device.family,
        "is_7_series": is_7_series,
    }
    files[f"tb/{top}_tb.sv"] = render("testbench.sv", **values)
    files["Makefile"] = render("Makefile", **values)
    files[constraints] = render("clocks" + Path(constraints).suffix, **values)
    files[f"{top}.core"] = render("fusesoc.core", **values)
    files["README.md"] = render("datasheet.md", **values)
    if is_7_series:
        files["vivado.tcl"] = render("vivado.tcl", **values)
    files["manifest.json"] = json.dumps(manifest, indent=2) + "\n"
    return files

"""Cycle-accurate simulation and design-space exploration of post-quantum accelerators."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pqcsim.errors import InputError, PqcsimError, PqcsimWarning, SimulationError, ToolError
from pqcsim.formula_design import Param, add_design
from pqcsim.result import Result
from pqcsim.simulate import run

if TYPE_CHECKING:
    from pqcsim.batch import run_batch
    from pqcsim.calibration import calibrate
    from pqcsim.claims import validate
    from pqcsim.constant_time import check_constant_time
    from pqcsim.description import describe
    from pqcsim.explore.pick import best
    from pqcsim.explore.results import load_results
    from pqcsim.explore.runner import sweep
    from pqcsim.explore.tables import table
    from pqcsim.health import doctor
    from pqcsim.lock_step import lockstep
    from pqcsim.plots.breakdown import plot_phases, plot_timeline, plot_units
    from pqcsim.plots.scatter import plot
    from pqcsim.rtl.export import export
    from pqcsim.scaffold import new
    from pqcsim.schemas import schema
    from pqcsim.synthesis import synth
    from pqcsim.words import decode, encode

# Loaded on first use, so that `run` never waits for pandas or matplotlib.
_LAZY = {
    "best": "pqcsim.explore.pick",
    "check_constant_time": "pqcsim.constant_time",
    "calibrate": "pqcsim.calibration",
    "synth": "pqcsim.synthesis",
    "validate": "pqcsim.claims",
    "decode": "pqcsim.words",
    "doctor": "pqcsim.health",
    "schema": "pqcsim.schemas",
    "new": "pqcsim.scaffold",
    "encode": "pqcsim.words",
    "lockstep": "pqcsim.lock_step",
    "run_batch": "pqcsim.batch",
    "describe": "pqcsim.description",
    "export": "pqcsim.rtl.export",
    "load_results": "pqcsim.explore.results",
    "plot": "pqcsim.plots.scatter",
    "plot_phases": "pqcsim.plots.breakdown",
    "plot_timeline": "pqcsim.plots.breakdown",
    "plot_units": "pqcsim.plots.breakdown",
    "sweep": "pqcsim.explore.runner",
    "table": "pqcsim.explore.tables",
}

__all__ = [
    "InputError",
    "Param",
    "PqcsimError",
    "PqcsimWarning",
    "Result",
    "SimulationError",
    "ToolError",
    "add_design",
    "best",
    "calibrate",
    "check_constant_time",
    "decode",
    "describe",
    "doctor",
    "encode",
    "export",
    "load_results",
    "lockstep",
    "new",
    "plot",
    "plot_phases",
    "plot_timeline",
    "plot_units",
    "run",
    "run_batch",
    "schema",
    "sweep",
    "synth",
    "table",
    "validate",
]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("pqcsim")
    if name not in _LAZY:
        raise AttributeError(f"module 'pqcsim' has no attribute '{name}'")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__

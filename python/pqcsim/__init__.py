"""Cycle-accurate simulation and design-space exploration of post-quantum accelerators."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pqcsim.errors import InputError, PqcsimError, PqcsimWarning, SimulationError, ToolError
from pqcsim.result import Result
from pqcsim.simulate import run

if TYPE_CHECKING:
    from pqcsim.description import describe
    from pqcsim.rtl.export import export

# Loaded on first use, so that `run` never waits for pandas or matplotlib.
_LAZY = {
    "describe": "pqcsim.description",
    "export": "pqcsim.rtl.export",
}

__all__ = [
    "InputError",
    "PqcsimError",
    "PqcsimWarning",
    "Result",
    "SimulationError",
    "ToolError",
    "describe",
    "export",
    "run",
]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("pqcsim")
    if name not in _LAZY:
        raise AttributeError(f"module 'pqcsim' has no attribute '{name}'")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__

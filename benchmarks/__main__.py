"""Runs every benchmark, or those named: `python -m benchmarks levels`."""

import importlib
import pkgutil
import sys
import warnings

import pqcsim

import benchmarks

warnings.simplefilter("ignore", pqcsim.PqcsimWarning)

if __name__ == "__main__":
    found = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    for name in sys.argv[1:] or [name for name in found if not name.startswith("_")]:
        importlib.import_module(f"benchmarks.{name}").main()

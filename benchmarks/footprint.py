"""Peak memory of large runs, and the time of one estimate."""

import subprocess
import sys
import timeit

from pqcsim import catalog
from pqcsim.cli.output import print_table
from pqcsim.config import Config
from pqcsim.estimate import estimate
from pqcsim.point import resolve

# Arguments of `pqcsim run`.
LARGE_RUNS = [
    "ledacrypt.ddm --set p=13 --level cycle",
    "ledacrypt.ddm --set p=152267 --level cycle",
    "less-5b",
]
# A child inherits its parent's high-water mark, so it reports the one of its own address space.
REPORT_PEAK = """
import atexit, re, sys
from pqcsim.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
main()
"""
ESTIMATES = 200


def peak_megabytes(arguments: str) -> float:
    command = [sys.executable, "-c", REPORT_PEAK, "run", *arguments.split(), "--json"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int(printed.splitlines()[-1]) * 1024 / 1e6


def estimate_milliseconds(design: str) -> float:
    times = timeit.repeat(lambda: estimate(resolve(Config(design))), number=ESTIMATES, repeat=3)
    return 1e3 * min(times) / ESTIMATES


def main() -> None:
    peaks = [(run, f"{peak_megabytes(run):.0f}") for run in LARGE_RUNS]
    print_table("Peak memory of the whole process", peaks, ["pqcsim run", "MB"], ["MB"])
    times = [(design, f"{estimate_milliseconds(design):.2f}") for design in catalog.designs()]
    print_table("One estimate of resources and clock", times, ["design", "ms"], ["ms"])

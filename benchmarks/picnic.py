"""The host's time and memory for Picnic, with LowMC's constants cached."""

import subprocess
import sys
import time

import pqcsim
from pqcsim.cli.output import print_table

ROUNDS = 7
# A new process, so that nothing else counts. Unlike ru_maxrss, VmHWM is not inherited.
PEAK_KIB = """
import re, sys, pqcsim
pqcsim.run(sys.argv[1], level=sys.argv[2], operation=sys.argv[3])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def measure(preset: str, level: str, operation: str) -> list[str]:
    pqcsim.run(preset, level=level, operation=operation)
    host = call = float("inf")
    for _ in range(ROUNDS):
        start = time.perf_counter()
        result = pqcsim.run(preset, level=level, operation=operation)
        call = min(call, time.perf_counter() - start)
        host = min(host, result.host_seconds)
    command = [sys.executable, "-W", "ignore", "-c", PEAK_KIB, preset, level, operation]
    megabytes = int(subprocess.check_output(command)) * 1024 / 1e6
    return [f"{result.cycles:,}", f"{1e3 * host:.1f}", f"{1e3 * call:.1f}", f"{megabytes:.0f}"]


def main() -> None:
    rows = [
        [preset, operation, level, *measure(preset, level, operation)]
        for preset in ("picnic-l1", "picnic-l5")
        for operation in ("sign", "verify")
        for level in ("transaction", "cycle")
    ]
    header = ["preset", "operation", "level", "cycles", "operation, ms", "call, ms", "peak, MB"]
    print_table(f"Picnic, best of {ROUNDS}", rows, header, header[3:])

"""Streams of real GLP signatures at the transaction level: speed, and memory against length."""

import json
import subprocess
import sys

from pqcsim.cli.output import print_table

STREAMS = [("glp-lx16", 5_000), ("glp-lx16", 100_000), ("glp-lx130", 5_000), ("glp-lx130", 100_000)]

# A process for each stream, so that each has its own peak of memory.
SCRIPT = """
import json, pathlib, sys, warnings, pqcsim
warnings.simplefilter("ignore")
result = pqcsim.run(sys.argv[1], requests=int(sys.argv[2]))
peak = pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
print(json.dumps([result.figures["requests"] / result.host_seconds, int(peak) * 1024 / 1e6]))
"""


def main() -> None:
    rows, first_mb = [], {}
    for preset, requests in STREAMS:
        command = [sys.executable, "-c", SCRIPT, preset, str(requests)]
        rate, mb = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        growth = mb / first_mb.setdefault(preset, mb)
        rows.append([preset, f"{requests:,}", f"{rate:,.0f}", f"{mb:,.1f}", f"{growth:.2f}×"])
    header = ["case", "requests", "signatures / host second", "peak MB", "MB / shortest stream's"]
    print_table("GLP request streams", rows, header, header[1:])

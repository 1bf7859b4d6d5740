"""The host's time for a LESS signature."""

import pqcsim
from pqcsim.cli.output import print_table

CASES = [("less-1b", "transaction", 5), ("less-1b", "cycle", 2), ("less-5b", "transaction", 1)]


def main() -> None:
    rows = []
    for preset, level, repeats in CASES:
        results = [pqcsim.run(preset, level=level) for _ in range(repeats)]
        seconds = min(result.host_seconds for result in results)
        rows.append([preset, level, f"{results[0].cycles:,}", f"{seconds:.2f}"])
    header = ["preset", "level", "cycles", "seconds"]
    print_table("One LESS signature on one core", rows, header, header[2:])

"""Each level's speed beside Verilator's on the same config and input."""

import os
import time

import pqcsim
from pqcsim.cli.output import print_table

# A label, and the target with its settings.
CASES: dict[str, tuple[str, dict[str, object]]] = {
    "less-rref-1": ("less-rref-1", {}),
    "ledacrypt-1": ("ledacrypt-1", {}),
    "ledacrypt-ddm-1": ("ledacrypt-ddm-1", {}),
    "ledacrypt-kem-1": ("ledacrypt-kem-1", {}),
    "rainbow.lss": ("rainbow.lss", {}),
    "rainbow-ic": ("rainbow-ic", {}),
    "keccak.shake": ("keccak.shake", {"message_bytes": 100_000}),
    "glp.polymul": ("glp.polymul", {}),
    "glp.sparse": ("glp.sparse", {"early_abort": False}),
    "glp-lx16 with SHAKE": ("glp-lx16", {"hash_unit": "shake", "requests": 0, "seed": 1}),
    "lowmc-l1": ("lowmc-l1", {"blocks": 100}),
}
LEVELS = ("rtl", "cycle", "transaction")
# Verilator is timed with and without its data-flow pass, and the faster counts.
VERILATOR_SETTINGS = ("", "-fno-dfg")
SECONDS_PER_CASE = 3.0
FEWEST_ROUNDS = 6


def best_times(target: str, settings: dict[str, object]) -> tuple[int, dict[str, float]]:
    """The cycles simulated and each level's best time. Levels take turns, to share any noise."""
    for flags in VERILATOR_SETTINGS:
        os.environ["PQCSIM_VERILATOR_FLAGS"] = flags
        reference = pqcsim.run(target, level="rtl", **settings)
    best = dict.fromkeys(LEVELS, float("inf"))
    deadline, rounds = time.perf_counter() + SECONDS_PER_CASE, 0
    while rounds < FEWEST_ROUNDS or time.perf_counter() < deadline:
        os.environ["PQCSIM_VERILATOR_FLAGS"] = VERILATOR_SETTINGS[rounds % 2]
        for level in LEVELS:
            result = pqcsim.run(target, level=level, **settings)
            if (result.cycles, result.output) != (reference.cycles, reference.output):
                raise SystemExit(f"{target}: the {level} level disagrees with the RTL")
            best[level] = min(best[level], result.host_seconds)
        rounds += 1
    # Like the times, the count leaves out the loading of a key.
    return reference.cycles + reference.io_cycles - reference.io_phases.get("load_key", 0), best


def main() -> None:
    rows = []
    for label, (target, settings) in CASES.items():
        if not label.startswith(os.environ.get("CASE", "")):
            continue
        cycles, best = best_times(target, settings)
        rates = [f"{cycles / best[level] / 1e6:,.2f}" for level in LEVELS]
        ratios = [f"{best['rtl'] / best[level]:,.1f}×" for level in LEVELS[1:]]
        rows.append([label, f"{cycles:,}", *rates, *ratios])
    header = ["case", "cycles", "Verilator", "cycle", "transaction"]
    header += ["cycle / Verilator", "transaction / Verilator"]
    print_table("Million simulated cycles per second", rows, header, header[1:])

"""`pqcsim run` of every kernel's preset as a whole process, beside importing NumPy."""

import subprocess
import sys
import time
from pathlib import Path

from pqcsim import catalog
from pqcsim.cli.output import print_table

ROUNDS = 7


def seconds(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    commands: dict[str, list[str | Path]] = {"numpy": [sys.executable, "-c", "import numpy"]}
    for name, preset in catalog.presets().items():
        if catalog.designs()[preset["design"]]["kind"] == "kernel":
            commands[name] = [Path(sys.executable).with_name("pqcsim"), "run", name]
    rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(ROUNDS)]
    best = {name: min(each[name] for each in rounds) for name in commands}
    rows = [[name, f"{1e3 * x:.0f}", f"{x / best['numpy']:.2f}×"] for name, x in best.items()]
    header = ["command", "ms", "of NumPy's"]
    print_table("A whole process (target: at most 2× NumPy's import)", rows, header, header[1:])

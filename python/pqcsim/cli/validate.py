"""`pqcsim validate`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from pqcsim.cli import options
from pqcsim.cli.output import print_json, print_table
from pqcsim.cli.run_progress import progress_bar

FAILURES = ("differs", "inconsistent")
SHOWN_POINTS = 3


def validate(
    claims: Annotated[
        Path | None, typer.Argument(help="Your own claims, as JSON or CSV; else the papers'.")
    ] = None,
    design: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this design's claims.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check published cycle counts, formulas, resources and clocks against the simulator."""
    from pqcsim.claims import findings

    with progress_bar("checking claims", measured=False):
        found = findings(claims, design)
    if as_json:
        print_json({"format": 1, "claims": found})
    else:
        _print_findings(found)
    if claims is None:
        failed = [each for each in found if each["verdict"] != each["recorded"]]
        for each in failed:
            print(
                f"{each['source']}: {each['verdict']}, but recorded as {each['recorded']}",
                file=sys.stderr,
            )
    else:
        failed = [each for each in found if each["verdict"] in FAILURES]
    if failed:
        raise typer.Exit(1)


def _print_findings(found: list[dict[str, Any]]) -> None:
    from pqcsim.claims.judge import show_values

    header = ["#", "claim", "metric", "claimed", "ours", "ratio", "level", "verdict"]
    numbered = list(enumerate(found, 1))
    for design in dict.fromkeys(each["design"] for each in found):
        group = [(number, each) for number, each in numbered if each["design"] == design]
        rows = [
            [
                number,
                each["source"] or show_values(each["params"]),
                each["metric"] or "",
                each["formula"] or show_claimed(each["value"]),
                show_claimed(each["simulated"]),
                "" if each["ratio"] is None else f"{each['ratio']:.3f}",
                each["level"] or "",
                each["verdict"] + ("*" if each["fitted"] else ""),
            ]
            for number, each in group
        ]
        print_table(design or "Without a design", rows, header, ["#", "claimed", "ours", "ratio"])
        remarks = [
            (number, remark)
            for number, each in group
            for remark in (each["explanation"], each["note"])
            if remark
        ]
        if fitted := dict.fromkeys(name for _, each in group for name in each["fitted"]):
            remarks.append(("*", f"rests on fitted parameters: {', '.join(fitted)}"))  # type: ignore[arg-type]
        if remarks:
            print_table("", remarks)
    counts = Counter(each["verdict"] for each in found)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))


def show_claimed(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(map(show_claimed, value.values()))
    if isinstance(value, list):
        return (
            " / ".join(map(show_claimed, value))
            if len(value) <= SHOWN_POINTS
            else f"{len(value)} points"
        )
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else f"{value:,.6g}"

"""The arithmetic of one row of a paper's table, which needs no design."""

from fractions import Fraction
from itertools import combinations
from typing import Any

from pqcsim.claims.printed import Printed, as_printed
from pqcsim.errors import InputError

ROW_KEYS = ("cycles", "clock_mhz", "mhz", "latency_us", "time_us", "ops_per_second")
SAME_AS = {"mhz": "clock_mhz", "time_us": "latency_us"}
MICROSECONDS = 10**6


def read_row(entry: dict[str, Any]) -> dict[str, Printed]:
    row = {}
    for key in ROW_KEYS:
        if key in entry:
            name, number = SAME_AS.get(key, key), as_printed(entry[key], key)
            if name in row:
                raise InputError(f"{key}: another name for {name}, which is given too")
            if number.low <= 0:
                raise InputError(f"{key}: must be above zero")
            # A count printed in full is exact.
            is_exact = name == "cycles" and number.rounding <= Fraction(1, 2)
            row[name] = Printed(number.value) if is_exact else number
    if len(_times(row)) < 2:
        raise InputError(
            "a claim needs a design or a preset; a table's row instead needs two of "
            "cycles with clock_mhz, latency_us and ops_per_second"
        )
    return row


def contradictions(row: dict[str, Printed], tolerance: float) -> list[str]:
    """Each pair of times that no rounding of the printed figures can reconcile."""
    slack = 1 + Fraction(tolerance)
    return [
        f"{name} gives {float(time):.4g} µs, but {other_name} gives {float(other):.4g} µs"
        for (name, low, time, high), (other_name, other_low, other, other_high) in combinations(
            _times(row), 2
        )
        if low > other_high * slack or other_low > high * slack
    ]


def _times(row: dict[str, Printed]) -> list[tuple[str, Fraction, Fraction, Fraction]]:
    """The lowest, printed and highest time for one operation, by each route that the row offers."""
    times = []
    if (cycles := row.get("cycles")) and (mhz := row.get("clock_mhz")):
        quotients = cycles.low / mhz.high, cycles.value / mhz.value, cycles.high / mhz.low
        times.append(("cycles / clock", *quotients))
    if time := row.get("latency_us"):
        times.append(("the time", time.low, time.value, time.high))
    if rate := row.get("ops_per_second"):
        periods = MICROSECONDS / rate.high, MICROSECONDS / rate.value, MICROSECONDS / rate.low
        times.append(("the rate", *periods))
    return times

"""`pqcsim run`."""

from pqcsim.cli import options
from pqcsim.cli.run_report import report_run


def run(
    target: options.Target,
    assignments: options.Assignments = None,
    device: options.Device = None,
    clock_mhz: options.ClockMhz = None,
    level: options.Level = None,
    operation: options.Operation = None,
    operands: options.Input = None,
    seed: options.Seed = None,
    profile: options.Profile = None,
    trace: options.Trace = None,
    stall_percent: options.StallPercent = 0,
    breakdown: options.Breakdown = False,
    force: options.Force = False,
    as_json: options.Json = False,
    trace_cycles: options.TraceCycles = None,
    axi: options.Axi = None,
) -> None:
    """Simulate one operation: cycles, clock, resources and output."""
    report_run(**locals())

"""Ctrl-C reaches every long loop, and the longest runs say first how long they will take."""

import resource
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

# Says when the run is well inside the library: no Python code runs there but this handler.
CHILD = """
import signal, pqcsim
signal.signal(signal.SIGPROF, lambda *_: print("running", flush=True))
pqcsim.describe({design!r})
signal.setitimer(signal.ITIMER_PROF, 0.5)
pqcsim.run({design!r}, **{settings!r})
"""
GLP = {"n": 8192, "p": 1073692673, "k": 8_000_000}
LESS = {"n": 8192, "t": 100}


@contextmanager
def started(*arguments):
    with subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # A run that never answers would leave the test waiting for its first line.
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (15, 15))
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("design", "settings"),
    [
        ("glp.core", GLP | {"level": "cycle", "engines": 16, "multipliers": 64, "lanes": 1024}),
        ("ledacrypt.sdm", {"level": "transaction", "p": 2**21, "weight": 2**21}),
        ("less.core", LESS),
        ("less.core", LESS | {"operation": "verify", "level": "cycle"}),
        ("less.core", LESS | {"operation": "keygen", "s": 8}),
        ("less.rref", {"level": "transaction", "n": 6000, "k": 6000, "q": 65521}),
        ("picnic.lowmc", {"n": 2560, "r": 300}),
        ("picnic.lowmc", {"level": "transaction", "n": 128, "r": 1024, "blocks": 65536}),
        ("rainbow.core", {"operation": "verify", "v1": 512, "o1": 100}),
    ],
)
def test_ctrl_c_stops_a_long_loop(design, settings):
    with started("-c", CHILD.format(design=design, settings=settings)) as process:
        assert process.stdout.readline() == "running\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
        assert "point.job.simulate" in process.stderr.read()


@pytest.mark.parametrize(
    "arguments",
    [
        "glp-lx16 --set requests=1000000000",
        "less-5b --set t=32767 --set n=2000 --set k=1000 --set path_seeds=500",
    ],
)
def test_a_transaction_run_of_hours_says_so_first(arguments):
    with started("-m", "pqcsim", "run", *arguments.split()) as process:
        assert "at its pace this will take" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
        assert "Traceback" not in process.stderr.read()

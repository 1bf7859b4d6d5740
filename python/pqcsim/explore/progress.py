"""What a long job tells its user on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress as bars
from rich.console import Console

from pqcsim.errors import warn_of_long_run

LONG_SECONDS = 3600
LOG_SECONDS = 10  # between the lines that stand in for a bar in a log file


class Progress:
    """A bar with the time left on a terminal, a line now and then elsewhere, or nothing."""

    def __init__(self, shown: bool) -> None:
        self.computed = self.reused = 0
        self._shown = shown
        console = Console(stderr=True, force_jupyter=False)
        self._bar = bars.Progress(
            bars.TextColumn("{task.description}"),
            bars.BarColumn(),
            bars.MofNCompleteColumn(),
            bars.TimeRemainingColumn(),
            bars.TextColumn("left"),
            console=console,
            transient=True,
            refresh_per_second=4,
            disable=not (shown and console.is_terminal),
        )
        self._logged = time.monotonic()
        self._has_warned = False

    def say(self, message: str) -> None:
        if self._shown:
            print(message, file=sys.stderr, flush=True)

    @contextmanager
    def stage(self, name: str, total: int) -> Iterator[None]:
        self.computed = self.reused = 0
        task = self._bar.add_task(name, total=total)
        with self._bar:
            yield
        self._bar.remove_task(task)

    def advance(self, computed: int, reused: int = 0) -> None:
        self.computed += computed
        self.reused += reused
        task = self._bar.tasks[-1]
        if reused:  # they take no time, so they must not count towards the speed
            self._bar.update(task.id, total=(task.total or 0) - reused)
        if computed:
            self._bar.advance(task.id, computed)
        if computed and not self._has_warned and (task.elapsed or 0) > LOG_SECONDS:
            self._has_warned = (task.time_remaining or 0) > LONG_SECONDS
            if self._has_warned:
                warn_of_long_run(task.time_remaining or 0)
        if self._bar.disable and time.monotonic() - self._logged > LOG_SECONDS:
            self._logged = time.monotonic()
            left = f", {timedelta(seconds=task.time_remaining)} left" if task.time_remaining else ""
            self.say(f"{task.description}: {task.completed:,.0f} of {task.total:,.0f}{left}")

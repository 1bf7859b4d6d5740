"""A progress bar for one long run."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pqcsim import _core

QUIET_SECONDS = 1.0
REFRESH_SECONDS = 0.1


@contextmanager
def progress_bar(label: str, measured: bool = True) -> Iterator[None]:
    """Shown on a terminal once a second has passed; it pulses if no progress is known."""
    finished = threading.Event()

    def draw() -> None:
        if not sys.stderr.isatty() or finished.wait(QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=None)
            while not finished.wait(REFRESH_SECONDS):
                if measured and (done := _core.progress()):
                    bar.update(task, total=1, completed=done)

    thread = threading.Thread(target=draw)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()

"""The command line."""

import gc
import os
import sys
import warnings
from typing import Any

from pqcsim.cli.output import warn
from pqcsim.cli.plain_run import read_plain_run
from pqcsim.cli.run_report import report_run
from pqcsim.errors import PqcsimError

INTERRUPTED = 130


def __getattr__(name: str) -> Any:
    if name != "app":
        raise AttributeError(f"module 'pqcsim.cli' has no attribute '{name}'")
    from pqcsim.cli.commands import app

    return app


def main() -> None:
    """Exit status: 0 done, 1 a check failed, 2 bad input or a missing tool."""
    warnings.showwarning = lambda message, *_, **__: warn(str(message))
    try:
        if (options := read_plain_run(sys.argv[1:])) is None:
            from pqcsim.cli.commands import app

            app(prog_name="pqcsim")
        else:
            report_run(**options)
            sys.stdout.flush()
            gc.freeze()  # spares the collection at exit, a tenth of a short run
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:  # as with `| head`; leaving at once spares a second failed flush
        os._exit(1)
    except (PqcsimError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(getattr(error, "exit_status", 2))
    except MemoryError:
        print("error: out of memory; try smaller parameters or a lighter level", file=sys.stderr)
        sys.exit(2)

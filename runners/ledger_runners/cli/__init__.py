"""The `cue-ledger` command, and its exit status.

Status 1 means that a gate or a check failed, so nothing else may end with it. The commands are
loaded inside `main`, so that Ctrl-C is quiet from the first moment.
"""

import atexit
import io
import os
import signal
import sys
from contextlib import suppress
from typing import Any

BAD_INPUT = 2
INTERRUPTED = 130  # these two are what a shell reports for SIGINT and SIGPIPE
CLOSED_PIPE = 141


def main() -> None:
    """Runs the command that `sys.argv` names, and exits with its status."""
    try:
        status = _run()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:  # not even stderr can be written
        status = CLOSED_PIPE if isinstance(error, BrokenPipeError) else BAD_INPUT
    _drop_unwritable_output()
    # From here on Ctrl-C ends the process at once, and not with a traceback from an exit handler.
    atexit.register(signal.signal, signal.SIGINT, signal.SIG_DFL)
    sys.exit(status)


def _run() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows is not UTF-8
    status = 0
    try:
        try:
            from ledger_runners.cli.application import app

            app()
        except SystemExit as stop:
            status = _status_of(stop)
        if sys.stdout:
            sys.stdout.flush()
    except Exception as error:
        return _report(error)
    return status


def _status_of(stop: SystemExit) -> int:
    """Typer and Rich exit with 1 for a closed pipe or an abandoned prompt. The cause tells."""
    import typer

    if isinstance(stop.code, str):
        print(stop.code, file=sys.stderr)
        return BAD_INPUT
    if stop.code == 1 and isinstance(stop.__context__, BrokenPipeError):
        return CLOSED_PIPE
    if stop.code == 1 and isinstance(stop.__context__, typer.Abort):
        return INTERRUPTED if _was_interrupted(stop) else BAD_INPUT
    return stop.code or 0


def _was_interrupted(error: BaseException | None) -> bool:
    """Whether Ctrl-C led to this error, as when it stops a library in the middle of loading."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def _report(error: Exception) -> int:
    if _was_interrupted(error):
        return INTERRUPTED
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE
    if isinstance(error, MemoryError):
        print("error: there is not enough memory for this input", file=sys.stderr)
        return BAD_INPUT

    import traceback

    from ledger import LedgerError
    from ledger_runners.cli.common import note

    if isinstance(error, LedgerError | OSError):
        file = getattr(error, "filename", None)
        note(f"error: {file}: {error.args[-1]}" if file else f"error: {error}")
    else:
        note("".join(traceback.format_exception(error)).rstrip())
        note("error: the command stopped on an unexpected error, and reached no verdict")
    return BAD_INPUT


def _drop_unwritable_output() -> None:
    """Python flushes both streams as it exits, and would complain of one that is closed."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError, ValueError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def __getattr__(name: str) -> Any:
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ledger_runners.cli.application import app

    return app

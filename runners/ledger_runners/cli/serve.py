"""`serve` and `worker`: the ledger as a long-running service."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ledger_runners.cli.common import DEFAULT_DB, Db, open_ledger

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger_runners.service.scheduler.drain import Drain


class Level(StrEnum):
    debug = "debug"
    info = "info"
    warning = "warning"
    error = "error"


def _option(name: str, metavar: str | None, meaning: str) -> object:
    variable = f"CUE_LEDGER_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, metavar=metavar, help=meaning)


Every = Annotated[str | None, _option("rebuild-every", "TIME", "Rebuild this often, such as 10m.")]
Cron = Annotated[
    str | None, _option("rebuild-cron", "LINE", 'Rebuild by cron, such as "0 3 * * 0".')
]
Zone = Annotated[str, _option("timezone", "ZONE", "The cron line's time zone.")]
Retry = Annotated[str, _option("rebuild-retry", "TIME", "The wait before a failed one is retried.")]
LogLevel = Annotated[Level, _option("log-level", None, "At info, each request gets a line.")]


def register(app: typer.Typer) -> None:
    app.command()(serve)
    app.command()(worker)


def serve(
    db: Db = DEFAULT_DB,
    host: Annotated[
        str, _option("host", "ADDRESS", "Only loopback, without tokens.")
    ] = "127.0.0.1",
    port: Annotated[int, _option("port", "N", "0 takes any free port.")] = 8000,
    tokens_file: Annotated[
        Path | None,
        _option("tokens-file", "FILE", "Lines of NAME:SCOPE:SECRET. Or set CUE_LEDGER_TOKENS."),
    ] = None,
    rebuild_every: Every = None,
    rebuild_cron: Cron = None,
    timezone: Zone = "UTC",
    rebuild_retry: Retry = "30s",
    log_level: LogLevel = Level.info,
) -> None:
    """Run the HTTP API, the dashboard, live projection and scheduled rebuilds."""
    from ledger.logs import log
    from ledger_runners.service import server
    from ledger_runners.service.settings import Settings, load_tokens

    settings = Settings(host, port, load_tokens(tokens_file))

    def announce(url: str) -> None:
        log.info("listening", url=url, tokens=len(settings.tokens))
        print(f"Serving on {url}", flush=True)

    schedule = (rebuild_every, rebuild_cron, timezone)
    with _service(db, schedule, rebuild_retry, log_level) as (ledger, drain):
        server.serve(ledger, settings, on_ready=announce, drain=drain)


def worker(
    db: Db = DEFAULT_DB,
    rebuild_every: Every = None,
    rebuild_cron: Cron = None,
    timezone: Zone = "UTC",
    rebuild_retry: Retry = "30s",
    log_level: LogLevel = Level.info,
) -> None:
    """Run live projection and scheduled rebuilds, with no HTTP."""
    schedule = (rebuild_every, rebuild_cron, timezone)
    with _service(db, schedule, rebuild_retry, log_level) as (_, drain):
        drain.wait()


@contextmanager
def _service(
    db: str, when: tuple[str | None, str | None, str], retry: str, level: Level
) -> Iterator[tuple[Ledger, Drain]]:
    from ledger.logs import log
    from ledger_runners.service.scheduler import jobs
    from ledger_runners.service.scheduler.drain import Drain
    from ledger_runners.service.scheduler.json_logs import log_as_json
    from ledger_runners.service.scheduler.schedules import read_duration, read_schedule

    schedule, wait, drain = read_schedule(*when), read_duration("--rebuild-retry", retry), Drain()
    with open_ledger(db, create=True) as ledger, drain.on_signals():
        log_as_json(level)
        gc.freeze()  # full collections of the imported modules made the slowest requests
        gc.set_threshold(20_000)
        status = ledger.status()
        with jobs.running(ledger, schedule, wait, drain):
            log.info("started", database=status.database, position=status.position)
            yield ledger, drain
        log.info("stopped")

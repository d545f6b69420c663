"""`serve` and `worker`: the ledger as a long-running service."""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ledger_runners.cli.common import DEFAULT_DB, Db, open_ledger

if TYPE_CHECKING:
    from ledger import Ledger
    from ledger_runners.service.scheduler.background import Plan
    from ledger_runners.service.scheduler.certificates import Renewal
    from ledger_runners.service.scheduler.drain import Drain

DEFAULT_PORT = 8000
_SERVICE_LINK = re.compile(r"(tcp|udp|sctp)://")


class Level(StrEnum):
    """The least severe lines to log."""

    debug = "debug"
    info = "info"
    warning = "warning"
    error = "error"


class Score(StrEnum):
    """What a certificate ranks answers by."""

    auto = "auto"
    floor = "floor"
    confidence = "confidence"
    learned = "learned"


def _option(name: str, metavar: str | None, meaning: str, **more: Any) -> object:
    variable = f"CUE_LEDGER_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, metavar=metavar, help=meaning, **more)


def _read_port(ctx: typer.Context, text: str) -> int:
    """Beside a Service named cue-ledger, Kubernetes sets CUE_LEDGER_PORT to its address."""
    source = ctx.get_parameter_source("port")
    if source and source.name == "ENVIRONMENT" and _SERVICE_LINK.match(text):
        text = str((ctx.default_map or {}).get("port", DEFAULT_PORT))
    try:
        return int(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a port number") from None


Host = Annotated[str, _option("host", "ADDRESS", "Any but loopback needs tokens.")]
Port = Annotated[str, _option("port", "N", "0 takes any free port.", callback=_read_port)]
TokensFile = Annotated[
    Path | None,
    _option("tokens-file", "FILE", "Lines of NAME:SCOPE:SECRET. Or set CUE_LEDGER_TOKENS."),
]
ReadOnly = Annotated[bool, _option("read-only", None, "Answer queries only, as on a standby.")]
Every = Annotated[str | None, _option("rebuild-every", "TIME", "Rebuild this often, such as 10m.")]
Cron = Annotated[
    str | None, _option("rebuild-cron", "LINE", 'Rebuild by cron, such as "0 3 * * 0".')
]
Zone = Annotated[str, _option("timezone", "ZONE", "The time zone of cron lines.")]
Retry = Annotated[
    str, _option("rebuild-retry", "TIME", "The wait before a failed rebuild is tried again.")
]
CertifyEvery = Annotated[
    str | None, _option("certify-every", "TIME", "Renew certificates this often, such as 1h.")
]
CertifyCron = Annotated[str | None, _option("certify-cron", "LINE", "Renew certificates by cron.")]
Certify = Annotated[
    list[str] | None,
    _option("certify", "COMPOSER", "Whose to renew; repeat it. Default: every watched composer's."),
]
CertifyRisk = Annotated[
    float | None, _option("certify-risk", "R", "The risk to certify. Default: the watched one.")
]
CertifyConfidence = Annotated[
    float, _option("certify-confidence", "P", "How sure each certificate is.")
]
CertifyScore = Annotated[Score, _option("certify-score", None, "What ranks the answers.")]
StallAfter = Annotated[
    str, _option("stall-after", "TIME", "How long without progress counts as stalled.")
]
Grace = Annotated[str, _option("grace", "TIME", "How long a job may go on after SIGTERM.")]
LogLevel = Annotated[Level, _option("log-level", None, "At info, each request gets a line.")]


def register(app: typer.Typer) -> None:
    """Add the two commands."""
    app.command()(serve)
    app.command()(worker)


def serve(
    db: Db = DEFAULT_DB,
    host: Host = "127.0.0.1",
    port: Port = str(DEFAULT_PORT),
    tokens_file: TokensFile = None,
    read_only: ReadOnly = False,
    rebuild_every: Every = None,
    rebuild_cron: Cron = None,
    rebuild_retry: Retry = "30s",
    certify_every: CertifyEvery = None,
    certify_cron: CertifyCron = None,
    certify: Certify = None,
    certify_risk: CertifyRisk = None,
    certify_confidence: CertifyConfidence = 0.95,
    certify_score: CertifyScore = Score.auto,
    timezone: Zone = "UTC",
    stall_after: StallAfter = "20s",
    grace: Grace = "10s",
    log_level: LogLevel = Level.info,
) -> None:
    """Run the HTTP API and the dashboard, with scheduled rebuilds and certificates."""
    from ledger import InvalidInput
    from ledger.inner import log
    from ledger_runners.service import server
    from ledger_runners.service.scheduler.certificates import Renewal
    from ledger_runners.service.scheduler.schedules import read_schedule
    from ledger_runners.service.settings import Settings, load_tokens

    settings = Settings(host, int(port), load_tokens(tokens_file), read_only)
    renewal = None
    if schedule := read_schedule(certify_every, certify_cron, timezone, "certify"):
        composers = tuple(certify or ())
        renewal = Renewal(
            schedule, composers, certify_risk, certify_confidence, certify_score.value
        )
    elif certify or certify_risk is not None:
        raise InvalidInput("to renew certificates, give --certify-every or --certify-cron too")
    plan = _plan(
        rebuild_every, rebuild_cron, timezone, rebuild_retry, stall_after, renewal, read_only
    )

    def announce(url: str) -> None:
        log.info("listening", url=url, tokens=len(settings.tokens))
        print(f"Serving on {url}", flush=True)

    with _service(db, plan, grace, log_level) as (ledger, drain):
        server.serve(ledger, settings, on_ready=announce, drain=drain, plan=plan)


def worker(
    db: Db = DEFAULT_DB,
    rebuild_every: Every = None,
    rebuild_cron: Cron = None,
    rebuild_retry: Retry = "30s",
    timezone: Zone = "UTC",
    stall_after: StallAfter = "20s",
    grace: Grace = "10s",
    log_level: LogLevel = Level.info,
) -> None:
    """Run live projection and scheduled rebuilds, with no HTTP."""
    from ledger_runners.service.scheduler.background import Background

    plan = _plan(rebuild_every, rebuild_cron, timezone, rebuild_retry, stall_after)
    with (
        _service(db, plan, grace, log_level) as (ledger, drain),
        Background(ledger, plan, drain).running(),
    ):
        drain.wait()


def _plan(
    every: str | None,
    cron: str | None,
    zone: str,
    retry: str,
    stall_after: str,
    renewal: Renewal | None = None,
    read_only: bool = False,
) -> Plan:
    from ledger import InvalidInput
    from ledger_runners.service.scheduler.background import Plan
    from ledger_runners.service.scheduler.schedules import read_duration, read_schedule

    if read_only and (every or cron):
        raise InvalidInput("a rebuild writes, so a --read-only server cannot schedule one")
    return Plan(
        writes=not read_only,
        rebuilds=read_schedule(every, cron, zone),
        retry=read_duration("--rebuild-retry", retry),
        renewal=renewal,
        stall_after=read_duration("--stall-after", stall_after),
    )


@contextmanager
def _service(db: str, plan: Plan, grace: str, level: Level) -> Iterator[tuple[Ledger, Drain]]:
    from ledger.inner import FollowedLedger, log
    from ledger_runners.service.scheduler.drain import Drain
    from ledger_runners.service.scheduler.json_logs import log_as_json
    from ledger_runners.service.scheduler.schedules import read_duration

    drain = Drain(read_duration("--grace", grace).total_seconds())
    open_ledger(db, create=plan.writes).close()
    # Followed, or writes would still be answered after the file had been deleted.
    with drain.enforced(), FollowedLedger(db) as ledger, drain.on_signals():
        log_as_json(level)
        # Under load, collecting takes a fifth of the CPU without these two, and 2% with them.
        gc.freeze()
        gc.set_threshold(20_000)
        status = ledger.status()
        log.info("started", database=status.database, position=status.position)
        yield ledger, drain
        log.info("stopped")

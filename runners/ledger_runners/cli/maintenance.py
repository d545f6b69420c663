"""`status`, `rebuild` and `verify`."""

from typing import Annotated

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    open_ledger,
    option,
    print_json,
    print_table,
    progress,
    say,
)


def register(app: typer.Typer) -> None:
    for command in (status, rebuild, verify):
        app.command()(command)


def status(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """Show the log's head, projection lag and the last rebuild.

    Exits 1 if a projector is halted.
    """
    with open_ledger(db) as ledger:
        found = ledger.status()
    halted = [projector for projector in found.projectors if projector.halted_at]
    if as_json:
        print_json(found)
    else:
        say(f"{found.database}: {found.position:,} events\nHead: {found.head}\n")
        print_table(
            ["projector", "version", "position", "lag"],
            [(p.name, p.version, p.position, p.lag) for p in found.projectors],
        )
        say()
        for each in halted:
            say(f"HALTED: {each.name}, at position {each.halted_at}: {each.halted_because}")
        if last := found.last_rebuild:
            outcome = last.error or "; ".join(last.drift) or ("no drift" if last.finished else "")
            parts = (f"{last.started:%Y-%m-%d %H:%M:%S} UTC", last.cause, last.status, outcome)
            say(f"Last rebuild: {', '.join(filter(None, parts))}")
        else:
            say("Last rebuild: none")
    raise typer.Exit(1 if halted else 0)


def rebuild(
    projector: Annotated[
        list[str] | None,
        option("--projector", "NAME", "One that `status` lists. Repeatable. Default: all."),
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Replay the log into new projections, and report any drift."""
    with open_ledger(db) as ledger, progress("Rebuilding") as bar:
        done = ledger.rebuild(projector, progress=bar)
    if as_json:
        return print_json(done)
    if done.status != "switched":
        return say("A later rebuild finished first, so this one was dropped.")
    say(
        f"Rebuilt from {done.position:,} events. "
        + ("Drift was mended:" if done.drift else "No drift.")
    )
    for line in done.drift:
        say(f"  {line}")


def verify(
    head: Annotated[
        str | None,
        option("--head", "HASH", "A head noted earlier, which the log must still hold."),
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Check the hash chain, and that the projections equal a replay."""
    with open_ledger(db) as ledger, progress("Verifying") as bar:
        found = ledger.verify(head=head, progress=bar)
    if as_json:
        print_json(found)
    elif found.ok:
        say(f"OK: {found.events:,} events chain up, and the projections equal a replay.")
        say(f"Head: {found.head}")
    else:
        for problem in found.problems:
            say(f"FAILED: {problem}")
        if found.first_bad_position is None:
            say("The log itself is sound, so `cue-ledger rebuild` mends this.")
    raise typer.Exit(0 if found.ok else 1)

"""`cues` and `cues explain`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    AsOf,
    Composer,
    Db,
    Json,
    TrustBy,
    Version,
    argument,
    note,
    option,
    print_json,
    print_table,
    prose,
    reading,
    say,
    say_more,
    sole_composer,
)

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledger import Explanation, LedgerView, Mark, Reliability

Op = Annotated[str | None, option("--op", "NAME", "Only this operation.")]
UnitShape = Annotated[str | None, option("--unit-shape", "NAME", "Only this unit shape.")]
By = Annotated[Literal["cue", "context"], option("--by", "cue|context", "What to tally by.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Show a composer's reliabilities, or explain one.")
    group.callback(invoke_without_command=True)(cues)
    group.command()(explain)
    app.add_typer(group, name="cues")


def cues(
    invoked: typer.Context,
    composer: Composer = None,
    version: Version = None,
    cue: Annotated[str | None, option("--cue", "NAME", "Only this cue.")] = None,
    op: Op = None,
    unit_shape: UnitShape = None,
    context: Annotated[str | None, option("--context", "NAME", "Only this context.")] = None,
    by: By = "cue",
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    if invoked.invoked_subcommand:
        # Options typed before `explain` are meant for it too.
        invoked.default_map = {invoked.invoked_subcommand: invoked.params}
        return
    with reading(db, as_of) as ledger:
        composer = composer or sole_composer(ledger)
        rows = ledger.reliabilities(
            composer=composer,
            version=version,
            cue=cue,
            op=op,
            unit_shape=unit_shape,
            context=context,
            by=by,
        )
        known = ledger.composers()
    versions = [each for each in known if each.composer == composer]
    version = version or (versions[0].version if versions else None)
    if as_json:
        print_json(rows)
    elif rows:
        say(f"{composer}, version {version}: one count for each distinct problem template\n")
        print_reliabilities(rows)
    if not versions:
        names = ", ".join(sorted({each.composer for each in known})) or "none yet"
        note(f"Nothing is recorded for {composer}; this ledger has {names}.")
    elif not rows and (cue or op or unit_shape or context):
        note(f"No pattern of {composer}, version {version}, matches.")
    elif not rows:
        note(
            f"No evidence for {composer}, version {version}. It comes from the readings of "
            "Attempts, in runs that are not held-out, gated or retracted."
        )
    if older := [each.version for each in versions if each.evidence and each.version != version]:
        note(f"Older versions hold evidence that is not counted here: {', '.join(older[:8])}")


def explain(
    cue: Annotated[str, argument("CUE", "A cue, or with --by context a context.")],
    composer: Composer = None,
    version: Version = None,
    op: Op = None,
    unit_shape: UnitShape = None,
    by: By = "cue",
    theta: Annotated[float, option("--trust", "θ", "The floor to reach.")] = 0.85,
    trust_by: TrustBy = None,
    limit: Annotated[int, option("--limit", "N", "Cases to list for each pattern.", min=1)] = 20,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Show the cases behind a cue's counts, and what θ would take."""
    from ledger import NotFound

    with reading(db, as_of) as ledger:
        composer = composer or sole_composer(ledger)
        rows = ledger.reliabilities(
            composer=composer, version=version, cue=cue, op=op, unit_shape=unit_shape, by=by
        )
        if not rows:
            raise NotFound(
                f"{composer} has no evidence for the {by} {cue!r}; see `cue-ledger cues`"
            )
        gate: dict[str, Any] = {"theta": theta, "trust_by": trust_by}
        found = [
            ledger.explain(row.pattern, composer=composer, version=row.version, by=by, **gate)
            for row in rows
        ]
        if as_json:
            return print_json(
                [
                    {
                        "reliability": e.reliability,
                        "theta": theta,
                        "needed": e.needed,
                        "trusted": e.trusted,
                        "standing": e.standing,
                        "warnings": e.warnings,
                        "cases": _cases(ledger, e.marks),
                    }
                    for e in found
                ]
            )
        for explanation in found:
            _print_explanation(ledger, explanation, limit)


def print_reliabilities(rows: Sequence[Reliability]) -> None:
    print_table(
        [rows[0].by, "op", "unit shape", "correct", "wrong", "estimate", "floor", "vetoed"],
        [
            (r.cue, r.op, r.unit_shape, r.correct, r.wrong, r.estimate, r.floor, r.vetoed)
            for r in rows
        ],
    )


def _cases(ledger: LedgerView, marks: Sequence[Mark]) -> list[dict[str, Any]]:
    from ledger.inner import readable

    records = {r.position: r for r in ledger.records(mark.position for mark in marks)}
    return [
        {
            "position": mark.position,
            "run_id": record.run and record.run.run_id,
            "case_id": record.case.id,
            "question": readable(record.case.question),
            "direction": mark.direction,
            "confuser": mark.confuser,
            "veto": mark.veto,
            "counted": mark.counted,
        }
        for mark in marks
        for record in [records[mark.position]]
    ]


def _print_explanation(ledger: LedgerView, found: Explanation, limit: int) -> None:
    row = found.reliability
    say(f"{row.cue} → {row.op}, {row.unit_shape} (version {row.version})")
    say(f"{row.correct} up, {row.wrong} down: estimate {row.estimate:.3f}, floor {row.floor:.3f}.")
    prose(found.standing)
    for warning in found.warnings:
        prose(f"Warning: {warning}")
    # One case for each template: the one that did most harm.
    by_harm = sorted(found.marks, key=lambda mark: (not mark.veto, mark.direction == "up"))
    worst: dict[str, Mark] = {}
    for mark in by_harm:
        worst.setdefault(mark.template, mark)
    marks = list(worst.values())
    say()
    print_table(
        ["effect", "case", "question"],
        [
            ("veto" if c["veto"] else c["direction"], c["case_id"], c["question"])
            for c in _cases(ledger, marks[:limit])
        ],
    )
    say_more(len(marks) - limit)
    say()

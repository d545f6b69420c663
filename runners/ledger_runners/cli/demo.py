"""`demo`: the whole loop on the bundled corpora. Every figure in it is computed as it runs."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Db,
    Json,
    open_ledger,
    print_json,
    print_table,
    prose,
    say,
)
from ledger_runners.cli.cues import print_reliabilities
from ledger_runners.cli.graduation import print_proposals
from ledger_runners.cli.slices import print_slices

if TYPE_CHECKING:
    from ledger import Ledger, Reliability, Run
    from ledger.inner import Role

_GUARDED = ("accumulation", "multiplicative", "chain", "reader")
_SHOWN = 4
_MESSAGES = 1500


def register(app: typer.Typer) -> None:
    app.command()(demo)


def demo(db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """Run the whole loop on the bundled corpora."""
    with open_ledger(db, create=True) as ledger:
        start = ledger.status().position
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            _confusers_correct_trust(ledger, _clean_cases_earn_trust())
            _guarded_composers_refuse(ledger)
            _a_category_graduates(ledger)
            is_sound = _the_record_checks(ledger)
            _a_model_earns_a_certificate(ledger)
            _suggest_next_steps(db)
        if as_json:
            runs = [run for run in reversed(ledger.runs()) if run.position > start]
            print_json({"runs": runs, "proposals": ledger.proposals(), "verified": is_sound})
    raise typer.Exit(0 if is_sound else 1)


def _clean_cases_earn_trust() -> list[Reliability]:
    _step(1, "`surface`, a naive verb lexicon, earns trust on clean cases")
    # A ledger of its own, since the real one remembers the confusers of any earlier demo.
    with open_ledger(":memory:") as fresh:
        run = _run(fresh, "surface", "practice")
        rows = fresh.reliabilities(composer="surface")
    say(f"It gets {run.correct} right and {run.wrong} wrong. Its best-supported cues:\n")
    print_reliabilities(rows[:_SHOWN])
    return rows


def _confusers_correct_trust(ledger: Ledger, before: list[Reliability]) -> None:
    _step(2, "Confusers push those cues down, and twins push genuine ones up")
    _run(ledger, "surface", "practice")
    _run(ledger, "surface", "confusers-v1")
    known = {row.pattern: row for row in before}
    now = ledger.reliabilities(composer="surface")
    fell = [row for row in now if row.wrong and row.pattern in known][:_SHOWN]
    rose = [
        row
        for row in now
        if not row.wrong and row.correct > getattr(known.get(row.pattern), "correct", 0)
    ]
    print_table(
        ["cue", "op", "unit shape", "correct", "wrong", "estimate", "floor", "vetoed"],
        [
            (row.cue, row.op, row.unit_shape, *_moves(known.get(row.pattern), row), row.vetoed)
            for row in fell + rose[:_SHOWN]
        ],
    )
    for row in fell[:1]:
        vetoes = [
            m.position for m in ledger.explain(row.pattern, composer="surface").marks if m.veto
        ]
        for record in ledger.records(vetoes[:1]):
            say(f"\nA confuser that vetoed `{row.cue}` ({record.result.reason}):")
            prose(record.case.question, indent="  ")


def _guarded_composers_refuse(ledger: Ledger) -> None:
    _step(3, "On the same probe, the other composers refuse what they cannot read")
    runs = [
        ledger.run("surface@confusers-v1"),
        *(_run(ledger, c, "confusers-v1") for c in _GUARDED),
    ]
    print_table(
        ["composer", "twins solved", "confusers read", "refused", "wrong", "gate"],
        [
            (
                r.composer,
                r.correct - _confusers_read(ledger, r),
                _confusers_read(ledger, r),
                r.refused,
                r.wrong,
                "FAILED" if r.wrong else "passed",
            )
            for r in runs
        ],
    )
    say()
    prose(f"`reader`: {ledger.report(runs[-1].run_id).summary}")


def _a_category_graduates(ledger: Ledger) -> None:
    _step(4, "With held-out evidence too, `reader` earns graduation proposals")
    lanes = [_run(ledger, "reader", "dev"), _run(ledger, "reader", "public")]
    for run in (*lanes, _run(ledger, "reader", "validation", "heldout")):
        counts = f"{run.correct} correct, {run.refused} refused, {run.wrong} wrong"
        say(f"{run.suite} ({run.role}): {counts}")
    say()
    print_proposals([p for p in ledger.proposals(composer="reader") if p.version == run.version])


def _the_record_checks(ledger: Ledger) -> bool:
    _step(5, "The record can be checked")
    checked = ledger.verify()
    if not checked.ok:
        say(f"FAILED: {checked.problems[0]}")
        return False
    say(f"{checked.events:,} events chain up, and the projections equal a replay.")
    return True


def _a_model_earns_a_certificate(ledger: Ledger) -> None:
    from ledger_runners import calibrate, record_run, run_slices
    from ledger_runners.analysis import toy_model

    _step(6, "`router`, a small classifier, goes from its wrongs to a certificate")
    config: dict[str, Any] = {"composer": toy_model.route, "name": "router"}
    recorded = toy_model.cases(_MESSAGES)
    run_id = record_run(ledger, recorded, config=config, suite="messages")
    prose(ledger.report(run_id, details=False).summary)
    say("\nWhat goes with its wrongs:\n")
    print_slices(run_slices(ledger, run_id), 3)
    found = calibrate(ledger, composer="router", risk=0.02, confidence=0.9)
    say()
    prose(found.summary)
    if found.certificate is None:
        return
    seen = {case.question for case in recorded}
    new = [case for case in toy_model.cases(_MESSAGES // 3, seed=1) if case.question not in seen]
    config["certificate"] = found.certificate
    gated = ledger.run(record_run(ledger, new, config=config, suite="new-messages"))
    counts = f"{gated.correct} correct, {gated.refused} refused, {gated.wrong} wrong"
    say(f"\nBehind that certificate, on {len(new)} new messages: {counts}.")
    for record in ledger.outcomes(run=gated.run_id, outcome="refused", limit=1):
        prose(f"It refused “{record.case.question}” ({record.result.reason})")


def _suggest_next_steps(db: str) -> None:
    # After `make demo`, the command is in a virtual environment that is not on the PATH.
    beside_python = Path(sys.executable).with_name("cue-ledger")
    is_hidden = beside_python.exists() and not shutil.which("cue-ledger")
    command = shlex.quote(os.path.relpath(beside_python)) if is_hidden else "cue-ledger"
    is_default = db == os.environ.get("CUE_LEDGER_DB", DEFAULT_DB)
    shown = "URL" if "://" in db else shlex.quote(db)  # a URL may hold a password
    where = "" if is_default else f" --db {shown}"
    say(f"\nNext:  {command} view{where}")
    say(f"       {command} slices router@messages{where}")
    say(f"       {command} graduation accept ID --by NAME{where}")


def _run(ledger: Ledger, composer: str, suite: str, role: Role | None = None) -> Run:
    from ledger_runners import record_run

    return ledger.run(record_run(ledger, suite, config={"composer": composer}, role=role))


def _confusers_read(ledger: Ledger, run: Run) -> int:
    return sum(
        r.case.expected == "refuse" for r in ledger.outcomes(run=run.run_id, outcome="correct")
    )


def _moves(before: Reliability | None, after: Reliability) -> list[str]:
    old = (
        (before.correct, before.wrong, before.estimate, before.floor) if before else (0, 0, 0.5, 0)
    )
    new = (after.correct, after.wrong, after.estimate, after.floor)
    return [
        f"{a:{form}} → {b:{form}}"
        for a, b, form in zip(old, new, ("d", "d", ".2f", ".2f"), strict=True)
    ]


def _step(number: int, title: str) -> None:
    say(f"\n{number}. {title}\n")

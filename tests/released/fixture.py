"""`python -m tests.released.fixture` dumps a small ledger of the current format, on both databases.

Run it once for each new format. A released format's dumps never change.
"""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from ledger import Attempt, Case, Ledger
from ledger.store.migrating import FORMAT
from tests.postgres import Postgres, binaries
from tests.store.backends import connect
from tests.stories import BUYS, ME, case, earn_proposal, run, says

HERE = Path(__file__).parent


def tell_story(ledger):
    """Every type of event, and the text that is hardest to store."""
    ledger.accept(earn_proposal(ledger).id, by="reviewer", reason="all six hold")
    results = [(case("a"), says(5, context="change")), (case("b"), says(6)), (case("c"), says(7))]
    ledger.pin_baseline(run(ledger, results), by="reviewer")
    ledger.correct_gold("b", 6, by="reviewer", reason="the gold was wrong")
    ledger.exclude_case("c", by="reviewer", reason="the question is broken")
    ledger.retract_run(run(ledger, [(case("d"), says(9))], "other"), by="reviewer", reason="a slip")
    run(ledger, [(case("e"), None)], "unfinished", complete=False)
    ledger.set_policy(by="reviewer", min_count=5)
    odd = Case("Wie viele Äpfel?\t'\\", "2/3", unit="Äpfel")
    ledger.record_case(odd, Attempt("4/6", output="\0\ud800"), **ME)
    owner = {"composer": "naive", "version": "1"}
    ledger.record_case(case("f", expected="refuse"), says(8, BUYS), **owner)
    ledger.watch(composer="router", risk=0.05, by="reviewer")
    routed = Attempt("card", confidence=0.9, signals={"topic": "cards"}, cost={"tokens": 3})
    for n in range(8):
        names = {"id": f"req-{n}", "composer": "router", "version": "1"}
        ledger.record_answer(f"Request {n}", routed, kind="label", **names)
    ledger.label_answers({f"req-{n}": ["refund", "return"] for n in range(7)}, by="reviewer")
    ledger.acknowledge(composer="router", by="reviewer", reason="seen")
    ledger.erase("req-0", by="reviewer", reason="asked to")
    ledger.rebuild()


def figures(ledger):
    """What a user would miss. Fields are named, so that a release may add others."""
    tallies = [
        [composer, r.cue, r.op, r.correct, r.wrong, r.floor, r.vetoed]
        for composer in ("mine", "naive")
        for by in ("cue", "context")
        for r in ledger.reliabilities(composer=composer, by=by)
    ]
    counts = ("correct", "wrong", "refused", "corrections", "excluded")
    runs = [
        [each.run_id, each.suite, *(ledger.report(each.run_id).metrics[name] for name in counts)]
        for each in ledger.runs()
    ]
    [loose] = ledger.cases_outside_runs(**ME)
    return {
        "head": ledger.status().head,
        "tallies": tallies,
        "runs": runs,
        "proposals": [[p.id, p.category, p.status] for p in ledger.proposals()],
        "served": [[d.composer, d.risk, d.pending, d.wrong, d.alarm] for d in ledger.drifts()],
        "min_count": ledger.policy().min_count,
        "text": [loose.case.question, loose.attempt.output],
    }


def dump(db):
    if "://" not in db:
        with connect(db) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    command = [binaries() / "pg_dump", "--inserts", "--no-owner", "--no-privileges", db]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return re.sub(r"(?m)^(--.*|\\.*|)\n", "", text)  # comments, and commands for psql alone


def load(folder, db):
    """Fill an empty database from a format's dump, and give the figures that it had."""
    file = folder / ("postgres.sql" if "://" in db else "sqlite.sql")
    with connect(db) as connection:
        run_script = connection.execute if "://" in db else connection.executescript
        run_script(file.read_text(encoding="utf-8"))
    return {"served": []} | json.loads(file.with_suffix(".json").read_text())


def main():
    folder = HERE / FORMAT
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, Postgres() as server:
        for kind, db in {"sqlite": f"{scratch}/a.db", "postgres": server.new_database()}.items():
            with Ledger.open(db) as ledger:
                tell_story(ledger)
                (folder / f"{kind}.json").write_text(json.dumps(figures(ledger)) + "\n")
            (folder / f"{kind}.sql").write_text(dump(db), encoding="utf-8")


if __name__ == "__main__":
    main()

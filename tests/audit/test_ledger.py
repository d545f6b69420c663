from pathlib import Path

import pytest

from ledger import Attempt, Case, Pattern, Reading
from ledger.audit import audit
from ledger.domain.events import Trust
from ledger_runners.formats.auditing.ledger_bindings import ledger_bindings
from tests import stories

BUYS = Pattern("buys", "subtract", "same_unit")


def run(ledger, suite, correct, wrong, refused, *, composer="careful", finish=True, **options):
    who = {"composer": composer, "version": "1"}
    run_id = ledger.start_run(suite=suite, **who, **options)
    answers = [1] * correct + [2] * wrong + [None] * refused
    cases = [Case(id=str(n), question=f"{suite} {n}?", gold=1) for n in range(len(answers))]
    ledger.record_cases(zip(cases, answers, strict=True), run_id=run_id, **who)
    if finish:
        ledger.complete_run(run_id)
    return run_id


def test_only_the_latest_complete_unretracted_ungated_run_counts(ledger):
    run(ledger, "dev", 1, 1, 8)
    run(ledger, "dev", 6, 1, 3)
    ledger.retract_run(run(ledger, "dev", 2, 2, 6), by="me", reason="a bad build")
    run(ledger, "dev", 3, 0, 7, trust=Trust(0.9, "digest", None))
    run(ledger, "dev", 4, 0, 0, finish=False)
    text = (
        "Careful solved 6 of 10 problems, with 1 wrong and 3 refusals. Careful has a precision of "
        "86% at a coverage of 0.7. When gated, careful solved 3. "
        "We set careful a floor of 0.99 on precision."
    )
    report = audit(text, ledger_bindings(ledger))
    assert [claim.found for claim in report.matched] == ["6", "10", "1", "3", "86%", "0.7"]
    assert not report.violations


def test_a_readme_is_checked_and_fixed(ledger, db, cli):
    run(ledger, "confusers-v1", 2, 0, 8)
    run(ledger, "dev", 6, 1, 3)
    run(ledger, "dev", 5, 5, 0, composer="my_code:guess")
    text = (
        "On dev, `careful` gets 6 correct, while `my_code:guess` gets {} wrong.\n\n"
        "| composer | suite | correct | wrong | refused |\n|---|---|--:|--:|--:|\n"
        "| `careful` | confusers-v1 | 2 | 0 | {} |\n"
        "| `careful` | dev | 6 | 1 | 3 |\n"
        "| `careful`, gated | dev | 1 | 0 | 9 |\n"
        "| `careful` | GSM8K | 70 | 0 | 9 |\n"
    )
    Path("README.md").write_text(text.format(4, 7))
    result = cli("audit", "README.md", "--db", db, "--json")
    found = [(v["subject"], v["slice"], v["expected"]) for v in result.json["violations"]]
    assert (result.code, found) == (
        1,
        [("my_code:guess", "dev", 5), ("careful", "confusers-v1", 8)],
    )
    assert cli("audit", "README.md", "--db", db, "--fix", "--min-matched", 8).code == 0
    assert Path("README.md").read_text() == text.format(5, 8)


@pytest.mark.parametrize(
    ("text", "matched", "stale"),
    [
        ("`buys` has a floor of 0.601 and an estimate of 0.5.", ["0.601"], ["0.5"]),
        ("For careful, the cue “buys” has a reliability of 0.92.", ["0.92"], []),
        ("The reliability floor of buys/subtract is 0.7.", [], ["0.7"]),
        (
            "| cue | op | correct | floor |\n|-|-|-|-|\n| buys | subtract | 9 | 0.6 |",
            ["0.6"],
            ["9"],
        ),
        ("Careful buys time, and gets 3 correct.", ["3"], []),
        ("Careful's cue `sells` has a floor of 0.3.", [], []),
    ],
)
def test_cue_reliabilities(ledger, text, matched, stale):
    run(ledger, "dev", 3, 0, 0)
    cases = [Case(id=str(n), question=f"q{n}", gold=1, template=str(n)) for n in range(10)]
    attempt = Attempt(answer=1, readings=[Reading(1, [BUYS])])
    ledger.record_cases([(case, attempt) for case in cases], composer="careful", version="1")
    report = audit(text, ledger_bindings(ledger))
    assert [claim.found for claim in report.matched] == matched
    assert [claim.found for claim in report.violations] == stale


def test_an_empty_or_missing_ledger_is_an_error(ledger, db, cli):
    Path("a.md").write_text("Careful solved 3.")
    result = cli("audit", "a.md", "--db", db)
    assert (result.code, "no complete run" in result.err) == (2, True)
    assert cli("audit", "a.md").code == 2
    assert not Path("ledger.db").exists()


def test_on_a_probe_solved_may_or_may_not_count_the_spurious(ledger):
    stories.run(ledger, stories.probe(), "probe", "probe")
    text = "Mine solved 8.\n\nMine solved 16.\n\nMine scores 16/16.\n\nMine solved 9, refusing 2."
    found = audit(text, ledger_bindings(ledger)).violations
    assert [(v.found, v.key.metric, v.fix) for v in found] == [
        ("9", "solved", None),
        ("2", "refused", "0"),
    ]

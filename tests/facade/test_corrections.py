"""Corrections, and reading the ledger as it was before them."""

import shlex
from datetime import datetime, timedelta, timezone

import pytest

from ledger import Case, Correction, InvalidInput, NotFound
from ledger.facade import records
from tests.stories import BUYS, ME, case, earn_proposal, heldout, probe, run, says

ANN = {"by": "ann", "reason": "misprint"}


def test_a_correction_regrades_every_suite_past_and_future_and_reports_say_so(ledger):
    first = run(ledger, [(case(1), says(6)), (case(2), says(5))])
    same_question = Case(case(1).question.upper(), 5, id="other id")
    second = run(ledger, [(same_question, says(5))], "another", composer="other")
    assert ledger.correct_gold("1", "6.0", **ANN)
    assert not ledger.correct_gold(case(1).question, 6, **ANN)
    later = run(ledger, [(case(1), says(6))])
    metrics = [ledger.report(each).metrics for each in (first, second, later)]
    assert [(m["wrong"], m["corrections"]) for m in metrics] == [(0, 1), (1, 1), (0, 1)]
    assert ledger.reliability(BUYS, composer="mine").correct == 2
    assert ledger.reliability(BUYS, composer="other").wrong == 1
    history = ledger.history("1")
    assert [(r.run.run_id, r.case.gold) for r in history] == [
        (each, "6") for each in (later, second, first)
    ]
    assert (history[0].correction.actor, history[0].correction.reason) == ("ann", "misprint")


def test_an_exclusion_is_counted_and_can_be_undone(ledger):
    run_id = run(ledger, [(case(1), says(9))])
    before = ledger.report(run_id)
    ledger.exclude_case("1", **ANN)
    metrics = ledger.report(run_id).metrics
    assert (metrics["cases_total"], metrics["excluded"], metrics["overall_pass"]) == (0, 1, False)
    assert ledger.reliabilities(composer="mine") == []
    assert [r.excluded for r in ledger.outcomes(outcome="excluded")] == [True]
    ledger.correct_gold("1", 5, **ANN)
    assert ledger.report(run_id) == before


def test_proposals_follow_corrections(ledger):
    run(ledger, probe(t0=says(6)), "probe", "probe")
    run(ledger, heldout(), "held", "heldout")
    assert ledger.proposals() == []
    ledger.correct_gold("t0", 6, **ANN)
    (proposal,) = ledger.proposals()
    ledger.accept(proposal.id, by="ann")
    ledger.correct_gold("c0", 6, **ANN)
    assert ledger.proposal(proposal.id).status == "regressed"


def test_errata_apply_all_or_none_even_before_their_questions_are_recorded(ledger):
    errata = [Correction(case(1).question, 6, "misprint"), Correction("Broken?", None, "no answer")]
    for bad in (Correction("Broken?", 7, "r"), Correction("q", "x", "r"), Correction("q", 1, " ")):
        with pytest.raises(InvalidInput):
            ledger.apply_corrections([*errata, bad], by="ann")
    assert [ledger.apply_corrections(errata * 2, by="ann") for _ in range(2)] == [2, 0]
    assert ledger.run(run(ledger, [(case(1), 6)])).correct == 1


def test_a_case_must_be_named_without_doubt(ledger):
    run(ledger, [(case("a", id="1"), 5)], "first")
    run(ledger, [(case("b", id="1"), 5)], "second")
    with pytest.raises(InvalidInput, match="2 different questions"):
        ledger.correct_gold("1", 6, **ANN)
    with pytest.raises(InvalidInput, match="id or its text"):
        ledger.history(1)
    with pytest.raises(NotFound):
        ledger.correct_gold("1", 6, suite="third", **ANN)
    ledger.correct_gold("1", 6, suite="second", **ANN)
    assert [each.wrong for each in ledger.runs()] == [1, 0]


def test_a_changed_gold_draws_a_warning_with_the_command_that_corrects_it(ledger):
    old = run(ledger, [(case(1), -6)])
    new = run(ledger, [(case(1, gold=-6), -6)])
    (warning,) = ledger.warnings(new)
    *_, question, gold = shlex.split(warning.partition("cue-ledger correct gold")[2])
    ledger.correct_gold(question, gold, **ANN)
    assert (ledger.run(old).correct, ledger.warnings(new)) == (1, [])


def test_the_past_stays_readable_by_position_and_by_time(ledger):
    def figures(view):
        return view.report("mine@probe"), view.reliabilities(**ME), view.proposals(), view.policy()

    earn_proposal(ledger)
    then, last = figures(ledger), ledger.events()[-1]
    ledger.correct_gold("t0", 6, **ANN)
    ledger.set_policy(by="ann", min_count=1)
    assert all(now != before for now, before in zip(figures(ledger), then, strict=True))
    abroad = last.recorded.astimezone(timezone(timedelta(hours=-7)))
    for moment in (last.position, abroad, last.recorded.replace(tzinfo=None)):
        with ledger.as_of(moment) as past:
            assert figures(past) == then
    with ledger.as_of(3) as past:
        assert (past.run("mine").correct, past.run("mine").complete) == (2, False)
        assert len(past.records([2, 3, 4])) == 2
    with ledger.as_of(datetime(2000, 1, 1)) as past:
        assert past.runs() == []
    for bad in (-1, last.position + 3, "yesterday", None):
        with pytest.raises(InvalidInput, match="position"):
            ledger.as_of(bad)


def test_outcomes_are_paged_without_loss(ledger, monkeypatch):
    monkeypatch.setattr(records, "_PAGE", 2)
    ledger.record_cases([(case(n), 5 if n % 3 else 9) for n in range(8)], **ME)

    def ids(**where):
        return "".join(record.case.id for record in ledger.outcomes(**where))

    assert (ids(), ids(outcome="wrong"), ids(after=2, limit=3)) == ("01234567", "036", "234")
    assert ids(limit=0) == ids(composer="other") == ""


def test_a_misspelt_filter_is_an_error_and_not_an_empty_list(ledger):
    for query, field in [
        (ledger.outcomes, "outcome"),
        (ledger.outcomes, "verdict"),
        (ledger.runs, "role"),
        (ledger.proposals, "status"),
    ]:
        with pytest.raises(InvalidInput, match=f"{field} must be one of"):
            query(**{field: "wrongs"})

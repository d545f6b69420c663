"""The gate, diffs, warnings, and the ways to name a run."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from ledger import Baseline, InvalidInput, NotFound, Trust
from tests.stories import BUYS, ME, case, earn_proposal, heldout, probe, run, says


def answers(*values):
    return [(case(n), value and says(value)) for n, value in enumerate(values)]


def failing(result):
    failed = {check.name: check.cases for check in result.checks if not check.passed}
    assert result.passed == (not failed)
    return failed


def test_each_check_of_the_gate(ledger):
    def gate(results, complete=True, **options):
        return failing(ledger.gate(run(ledger, results, complete=complete), **options))

    good = answers(5, 5, None)
    with pytest.raises(NotFound, match="baseline pin"):
        gate(good)
    ledger.pin_baseline("mine")
    assert gate(good) == gate(answers(5, 5, 5, 5), min_correct=4) == {}
    assert gate([(replace(c, id=f"renumbered {c.id}"), a) for c, a in good]) == {}
    assert gate(answers(5, 5, 9)) == {"no wrong": ("2",)}
    assert gate(answers(5, None, 5)) == {"no lost solve": ("1",)}
    assert gate(answers(5, 5)) == {"no missing case": ("2",)}
    assert gate([(case("easier", id="0"), 5), *good[1:]]) == {"no missing case": ("0",)}
    assert gate(good + probe(pairs=1, c0=9)) == {"no wrong": ("c0",), "no pair tell": ("c0",)}
    assert list(gate(good, min_correct=3)) == ["enough correct"]
    assert list(gate(good, complete=False)) == ["run is complete"]
    with pytest.raises(InvalidInput, match="unfinished"):
        ledger.pin_baseline("mine")
    retracted = ledger.retract_run(run(ledger, good), by="ann", reason="bad build")
    assert list(failing(ledger.gate(retracted))) == ["run is complete"]


def test_no_new_wrongs_lets_only_the_known_ones_through(ledger):
    ledger.pin_baseline(run(ledger, probe(pairs=2, c0=9, c1=None)))
    same, worse = (run(ledger, probe(pairs=2, c0=8, c1=c1)) for c1 in (None, 9))
    assert not ledger.gate(same).passed and ledger.gate(same, no_new_wrongs=True).passed
    found = failing(ledger.gate(worse, no_new_wrongs=True))
    assert found == {"no new wrong": ("c1",), "no new pair tell": ("c1",)}


def test_a_regressed_graduation_fails_the_gate_until_a_version_mends_it(ledger):
    ledger.accept(earn_proposal(ledger).id, by="ann")
    ledger.pin_baseline(run(ledger, answers(5)))
    run(ledger, probe(c1=None), "probe", "probe", version="2")
    found = [failing(ledger.gate(run(ledger, answers(5), version=v))) for v in "23"]
    assert found == [{"no regressed graduation": ("c1",)}, {}]


def test_a_saved_baseline_follows_later_corrections(ledger):
    saved = msgspec.json.encode(ledger.baseline(run(ledger, answers(5, 5, 5))))
    baseline, new = msgspec.json.decode(saved, type=Baseline), run(ledger, answers(5, None))
    assert list(failing(ledger.gate(new, baseline=baseline))) == [
        "no missing case",
        "no lost solve",
    ]
    ledger.correct_gold("1", 6, by="ann", reason="misprint")
    ledger.exclude_case("2", by="ann", reason="broken")
    assert ledger.gate(new, baseline=baseline).passed


@pytest.mark.parametrize(("held", "flag"), [(None, "possible"), (3, "likely"), (4, None)])
def test_a_rise_on_the_probe_alone_is_flagged_as_overfitting(ledger, held, flag):
    ledger.pin_baseline(run(ledger, probe(c0=None), "probe", "probe"))
    run(ledger, heldout(count=3), "held", "heldout")
    if held:
        run(ledger, heldout(count=held), "held", "heldout", version="2")
    result = ledger.gate(run(ledger, probe(), "probe", "probe", version="2"))
    assert result.passed
    assert [w.rpartition(": ")[2] for w in result.warnings] == [f"{flag} overfitting"] * bool(flag)


def test_a_diff_puts_new_wrongs_first_and_shows_the_cues_that_moved(ledger):
    run(ledger, answers(None, 5, 5, 5, *[None] * 8))
    run(ledger, answers(5, None, 9, 5, *[5] * 8), version="2")
    found = ledger.diff("mine~1", "mine")
    assert [(c.case_id, c.before, c.after) for c in found.changes[:3]] == [
        ("2", "correct", "wrong"),
        ("1", "correct", "refused"),
        ("0", "refused", "correct"),
    ]
    assert (found.lost, found.gained, found.nondeterministic) == (2, 9, ())
    assert found.p_value == pytest.approx(2 * (1 + 11 + 55) / 2**11)
    (move,) = found.cues
    assert (move.cue, move.correct_before, move.correct_after, move.wrong_after) == (
        (BUYS.cue, 3, 10, 1)
    )


def test_two_runs_of_one_version_that_disagree_are_non_determinism(ledger):
    first, same, other = (run(ledger, answers(5, *rest)) for rest in [(9, 5), (9, 5), (8, None)])
    assert ledger.diff(first, same).changes == () and ledger.warnings(same) == []
    assert set(ledger.diff(same, other).nondeterministic) == {"1", "2"}
    assert "non-determinism" in ledger.warnings(other)[0]
    gated = run(ledger, answers(None, None, None), trust=Trust(0.9, "digest"))
    assert (ledger.diff(first, gated).nondeterministic, ledger.warnings(gated)) == ((), [])


def test_heldout_suites_are_counted_and_their_leaks_named(ledger):
    assert ledger.warnings(run(ledger, heldout(), "held", "heldout")) == []
    (leak,) = ledger.warnings(run(ledger, heldout(count=2), "train"))
    assert leak.startswith("held-out suite held shares 2 of its questions with train")
    again = run(ledger, heldout(), "held", "heldout")
    worn, leak_again = ledger.warnings(again)
    assert "run 2 times" in worn and leak_again == leak
    ledger.retract_run(again, by="ann", reason="a look all the same")
    assert ledger.heldout_uses() == {"held": 2}


def test_a_changed_gold_is_seen_though_one_digest_holds_the_other(ledger):
    run(ledger, [(case(1, gold=5), 5)], suite_digest="rev-10")
    (warning,) = ledger.warnings(
        run(ledger, [(case(1, gold=6), 6)], suite_digest="rev-1", version="2")
    )
    assert "gold" in warning


def test_runs_are_named_by_prefix_or_as_a_composers_latest(ledger):
    for run_id, suite, composer in [("ab1", "s", "m:f"), ("ab2", "t", "m:f"), ("c", "s", "x")]:
        run(ledger, answers(5), suite, run_id=run_id, composer=composer, git_commit="f00")
    names = {"m:f": "ab2", "m:f~1": "ab1", "m:f@s": "ab1", "latest": "c", "latest@t": "ab2"}
    assert {name: ledger.run(name).run_id for name in names} == names
    assert ledger.run("c").git_commit == "f00" and ledger.run("c").package_version
    assert [each.run_id for each in ledger.runs(suite="s", limit=1, offset=1)] == ["ab1"]
    with pytest.raises(InvalidInput, match="more than one"):
        ledger.run("ab")
    with pytest.raises(NotFound):
        ledger.run("m:f~2")
    ledger.retract_run("m:f", by="ann", reason="bad build")
    assert ledger.run("m:f").run_id == "ab1"


def test_a_report_does_not_depend_on_the_order_of_arrival(ledger):
    results = probe(pairs=2, c0=9)
    shuffled = ledger.start_run(suite="practice", **ME)
    ledger.record_cases(results[::-1], run_id=shuffled, indexes=[3, 2, 1, 0], **ME)
    report = ledger.report(shuffled)
    assert report.canonical_bytes() == ledger.report(run(ledger, results)).canonical_bytes()
    assert json.loads(report.canonical_bytes())["metrics"]["tells"] == 1
    assert ledger.report(shuffled, details=False).metrics == report.metrics


def test_a_wrong_rate_is_among_answers_and_needs_no_baseline(ledger):
    run_id = run(ledger, answers(*[5] * 9, 9, *[None] * 90))
    assert failing(ledger.gate(run_id, max_wrong_rate=0.09)) == {"wrong rate": ("9",)}
    result = ledger.gate(run_id, max_wrong_rate=0.1)
    assert result.passed and "at most 39.4%" in result.warnings[0]
    assert "no lost solve" not in [check.name for check in result.checks]
    ledger.pin_baseline(run_id)
    shy = run(ledger, answers(None, 9, *[5] * 98), version="2")
    assert failing(ledger.gate(shy, max_wrong_rate=0.1)) == {"no lost solve": ("0",)}
    for bad in (5, -0.1, float("nan"), True, "0.1"):
        with pytest.raises(InvalidInput, match="from 0 to 1"):
            ledger.gate(run_id, max_wrong_rate=bad)


def test_not_worse_fails_only_on_a_significant_loss(ledger):
    def gate(*values):
        return list(failing(ledger.gate(run(ledger, answers(*values)), not_worse=True)))

    ledger.pin_baseline(run(ledger, answers(*[5] * 21, *[9] * 69, *[None] * 10)))
    assert gate(*[9] * 4, *[5] * 58, *[9] * 28, *[None] * 10) == []
    assert gate(*[None] * 5, *[5] * 16, *[9] * 69, *[None] * 10) == []
    assert gate(*[None] * 6, *[5] * 15, *[9] * 69, *[None] * 10) == ["not fewer correct"]
    assert gate(*[5] * 21, *[9] * 79) == ["not more wrong"]
    assert gate(*[5] * 21) == ["no missing case"]
    longer = run(ledger, answers(*[5] * 100, 9, 9), version="2")
    assert (
        "2 cases (100, 101) that the baseline lacks"
        in ledger.gate(longer, not_worse=True).warnings[0]
    )


def test_the_gate_warns_of_a_pass_that_may_be_undeserved(ledger):
    def warnings(results, version):
        result = ledger.gate(run(ledger, results, version=version))
        assert result.passed
        return " ".join(result.warnings)

    ledger.pin_baseline(run(ledger, answers(5, 5, 9), version="0"))
    edited = [*answers(5, 5), (case(2, gold=9), 9)]
    assert "graded otherwise on 1 case (2)" in warnings(edited, "1")
    unlucky = ledger.retract_run(run(ledger, answers(5, 9, 5), version="2"), by="ann", reason="odd")
    assert f"follows 1 failed run ({unlucky})" in warnings(answers(5, 5, 5), "2")
    ledger.exclude_case("2", by="ann", reason="unclear")
    assert "rests on exclusions: it missed 1 excluded case (2)" in warnings(answers(5, 5, 9), "3")
    assert warnings(answers(5, 5, 5), "4") == ""


def test_a_runs_state_takes_in_its_baseline_and_how_it_ended(ledger):
    def state(results, **fields):
        return ledger.run_state(run(ledger, results, **fields)).state

    early = run(ledger, answers(5, None))
    pinned = ledger.pin_baseline(run(ledger, answers(5, 5)))
    assert [ledger.run_state(each).state for each in (early, pinned)] == ["passed", "passed"]
    assert state(answers(5, 5)) == "passed"
    assert state(answers(5, 9)) == state(answers(9), complete=False) == "failed"
    assert state(answers(5), complete=False) == "unfinished"
    assert state(answers(5, None), trust=Trust(0.9, "digest")) == "passed"
    found = ledger.run_state(run(ledger, answers(5, None)))
    assert (found.state, found.failing, found.baseline.run_id) == ("below baseline", True, pinned)
    assert found.reason == "1 solved in the baseline and not now"
    assert ledger.run_state(ledger.retract_run("mine", by="ann", reason="odd")).state == "retracted"


def test_a_composer_that_is_held_to_a_risk_is_judged_against_it(ledger):
    ledger.pin_baseline(run(ledger, answers(*[5] * 98, 9, 9)))
    swapped, shy = (
        run(ledger, answers(*start, *[5] * 90))
        for start in ([9, 9, *[5] * 8], [5] * 7 + [None] * 3)
    )
    states = [ledger.run_state(swapped, risk=risk).state for risk in (None, 0.01, 0.05, 0.1)]
    assert states == ["failed", "failed", "unproven", "passed"]
    assert ledger.run_state(shy, risk=0.1).state == "passed"
    ledger.watch(composer="mine", risk=0.1, by="ann")
    ledger.watch(composer="other", risk=0.01, by="ann")
    watched = ledger.run_state(swapped)
    assert (watched.state, watched.risk) == ("passed", 0.1)
    assert ledger.run_state(run(ledger, answers(*[None] * 20, *[5] * 80)), risk=0.1).failing


def test_a_runs_state_and_the_gate_agree_on_a_regressed_graduation(ledger):
    proposal = ledger.accept(earn_proposal(ledger).id, by="ann")
    for version, results, role in (
        ("2", probe(c0=None), "probe"),
        ("3", probe(), "probe"),
        ("2", answers(5), "practice"),
    ):
        run_id = run(ledger, results, role, role, version=version)
        found = ledger.run_state(run_id)
        assert found.state == ("regressed" if version == "2" else "passed")
        assert found.failing is not ledger.gate(run_id, max_wrong_rate=0).passed
    assert found.reason == "this version missed 1 case (c0) of a graduated category"
    ledger.revoke(proposal.id, by="ann")
    assert ledger.run_state(run_id).state == "passed"


def test_a_rerun_names_the_failure_before_it(ledger):
    def failed_before(results, **fields):
        found = ledger.run_state(run(ledger, results, **fields)).failed_before
        return found and found.run_id

    failed = run(ledger, answers(5, 5, 9))
    assert failed_before(answers(5)) == failed_before(answers(5, 5, 5)) == failed
    assert failed_before(answers(5), complete=False) == failed
    assert ledger.run_state("mine~1", risk=0.5).failed_before is None
    for other in ({"version": "2"}, {"suite": "other"}, {"trust": Trust(0.9, "digest")}):
        assert failed_before(answers(5, 5, 5), **other) is None
    ledger.pin_baseline(run(ledger, answers(5, 5, 5), version="2"))
    below = ledger.retract_run(run(ledger, answers(5, 5, None), version="3"), by="ann", reason="x")
    assert failed_before(answers(5, 5, 5), version="3") == below


def test_the_run_before_is_complete_and_gated_alike(ledger):
    first, gated = run(ledger, answers(5)), run(ledger, answers(5), trust=Trust(0.9, "old"))
    run(ledger, answers(5), trust=Trust(0.5, "old"))
    run(ledger, answers(5), complete=False)
    run(ledger, answers(5), composer="other")
    run(ledger, answers(5), "other")
    ledger.retract_run(run(ledger, answers(5)), by="ann", reason="odd")
    assert ledger.run_before(run(ledger, answers(5), version="2")).run_id == first
    assert ledger.run_before(run(ledger, answers(5), trust=Trust(0.9, "new"))).run_id == gated
    assert ledger.run_before(first) is None


def test_a_diff_blames_the_composer_for_no_edited_gold_and_no_absent_case(ledger):
    run(ledger, answers(5, 5, 5, 5))
    edited = [(case(0, gold=6), says(5)), (case(1, gold=6), says(6)), (case(2), says(5))]
    run(ledger, [*edited, (case("new"), 9)], version="2")
    found = ledger.diff("mine~1", "mine")
    moved = [(change.case_id, change.movement) for change in found.changes]
    assert moved == [("new", "added"), ("3", "absent"), ("1", "gained")]
    assert (found.lost, found.new_wrongs, found.shared, found.absent, found.added) == (
        0,
        0,
        3,
        1,
        1,
    )
    assert found.edited_golds == ("0", "1") and "edited for 2 cases" in found.summary


def test_a_changed_gold_is_told_by_its_kind(ledger):
    def warnings(gold, kind):
        return ledger.warnings(run(ledger, [(case(1, gold, kind=kind), None)], suite=f"of {gold}"))

    assert (
        warnings("a rather long label", "label") == warnings("A RATHER LONG LABEL", "label") == []
    )
    assert warnings(0.8333333333333334, "number") == []
    assert "has gold other" in warnings("other", "label")[0]

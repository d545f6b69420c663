"""Reliabilities: distinct evidence, versions, snapshots and explanations."""

import itertools
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Case, InvalidInput, Pattern, Trust
from tests.stories import BUYS, ME, SPENDS, case, run, says


def counts(ledger, pattern=BUYS, **where):
    found = ledger.reliability(pattern, composer="mine", **where)
    return found.correct, found.wrong, found.vetoed


def test_any_order_and_any_repetition_gives_the_same_reliabilities(ledger):
    result = st.tuples(
        st.builds(
            case,
            st.integers(0, 5),
            template=st.sampled_from("abc"),
            expected=st.sampled_from([None, "refuse"]),
        ),
        st.builds(says, st.sampled_from([5, 9]), st.sampled_from([BUYS, SPENDS])),
    )
    numbers = itertools.count()

    @settings(max_examples=15)
    @given(st.lists(result, min_size=2, max_size=12), st.randoms())
    def check(results, chance):
        plain, mixed = ({"composer": f"c{next(numbers)}", "version": "1"} for _ in range(2))
        ledger.record_cases(results, **plain)
        again = chance.sample(results * 2, len(results) * 2)
        ledger.record_cases(again[:3], **mixed)
        ledger.snapshot(**mixed)
        for each in again[3:6]:
            run(ledger, [each], **mixed)
        ledger.record_cases(again[6:], **mixed)
        assert ledger.reliabilities(**plain) == ledger.reliabilities(**mixed) != []
        assert ledger.snapshot(**plain).digest == ledger.snapshot(**mixed).digest

    check()
    assert ledger.rebuild().drift == ()


def test_one_story_657_times_is_one_count_and_one_bad_variant_makes_it_a_down(ledger):
    text = "Kid{0} has {0} toy{0}s. She buys 2 more. How many does Kid{0} have now?"
    ledger.record_cases([(Case(text.format(n), n + 2), says(n + 2)) for n in range(657)], **ME)
    assert counts(ledger) == (1, 0, False)
    ledger.record_case(Case(text.format(700), 702), says(1), **ME)
    assert counts(ledger) == (0, 1, False)


def test_a_confuser_is_counted_apart_from_its_twin_and_vetoes(ledger):
    ledger.record_cases([(case(n), says(5)) for n in range(200)], **ME)
    ledger.record_case(case("trap", template="t-0", expected="refuse"), says(9), **ME)
    assert counts(ledger) == (200, 1, True)
    assert ledger.reliability(BUYS, **ME).floor == pytest.approx(0.959, abs=5e-4)


def test_what_adds_no_evidence(ledger):
    run(ledger, [(case(1), says(5))], "held", "heldout")
    run(ledger, [(case(2), says(5))], trust=Trust(0.85, "digest"))
    ledger.record_cases([(case(3), None), (case(4), 5)], **ME)
    ledger.record_case(case(5), says(5), composer="other", version="1")
    cold = ledger.reliability(BUYS, composer="mine")
    assert (cold.correct, cold.wrong, cold.estimate, cold.floor) == (0, 0, 0.5, 0)
    assert ledger.reliabilities(composer="mine") == ledger.reliabilities(composer="nobody") == []
    assert ledger.runs()[0].trust == Trust(0.85, "digest")


def test_queries_default_to_the_version_last_recorded_and_name_the_others(ledger):
    ledger.record_cases([(case(n), says(5)) for n in range(3)], composer="mine", version="b")
    ledger.record_case(case(0), says(9, SPENDS), composer="mine", version="a")
    found = ledger.reliability(BUYS, composer="mine")
    assert (found.version, found.correct, found.older_versions) == ("a", 0, ("b",))
    assert counts(ledger, version="b") == (3, 0, False)
    ledger.exclude_case("1", by="ann", reason="regrading is not recording")
    assert ledger.snapshot(composer="mine").version == "a"


def test_contexts_are_tallied_beside_cues_and_both_can_be_filtered(ledger):
    gets = Pattern("gets", "add", "same_unit")
    attempts = [says(5, pattern, context="rate×count") for pattern in (BUYS, gets, SPENDS, BUYS)]
    ledger.record_cases([(case(n), attempt) for n, attempt in enumerate(attempts)], **ME)

    def found(**where):
        return [(r.cue, r.correct) for r in ledger.reliabilities(composer="mine", **where)]

    assert found() == [("buys", 2), ("buys-for", 1), ("gets", 1)]
    assert found(op="subtract") == found(cue="buys-for") == [("buys-for", 1)]
    assert found(unit_shape="cross_unit") == []
    assert found(context="rate×count") == [("rate×count", 3), ("rate×count", 1)]
    assert counts(ledger, Pattern("rate×count", "add", "same_unit"), by="context")[0] == 3
    with pytest.raises(InvalidInput, match="by must be"):
        counts(ledger, by="word")


def test_a_snapshot_is_frozen_and_needs_no_ledger(ledger):
    ledger.record_cases([(case(n), says(5)) for n in range(10)], **ME)
    snapshot = ledger.snapshot(composer="mine")
    ledger.record_case(case("later"), says(9), **ME)
    assert ledger.snapshot(composer="mine").digest != snapshot.digest
    ledger.close()
    copy = pickle.loads(pickle.dumps(snapshot))
    assert (copy.digest, copy.version, copy.position) == (snapshot.digest, "1", 10)
    assert (copy.reliability(BUYS).floor, copy.reliability(SPENDS).floor) == (0.601114129, 0)
    with pytest.raises(AttributeError):
        copy.version = "2"


def test_floors_follow_the_policy(ledger):
    ledger.record_cases([(case(n), says(5)) for n in range(4)], **ME)
    assert ledger.reliability(BUYS, **ME).floor == 0
    for _ in range(2):
        ledger.set_policy(by="ann", min_count=4, z=1)
    assert (ledger.reliability(BUYS, **ME).floor, ledger.status().position) == (0.8, 5)
    for bad in ({"z": 0}, {"z": float("nan")}, {"min_templates": 0}, {"probe_suites": "x"}):
        with pytest.raises(InvalidInput, match="policy"):
            ledger.set_policy(by="ann", **bad)
    with pytest.raises(InvalidInput, match="no field 'theta'"):
        ledger.set_policy(by="ann", theta=1)


def test_explain_gives_the_cases_behind_each_count_and_the_confuser_behind_a_veto(ledger):
    results = [(case(n), says(5)) for n in range(11)] + [(case("again", template="t-1"), says(5))]
    ledger.record_cases(results, **ME)
    assert ledger.explain(BUYS, **ME, theta=0.85).needed == 38 - 11
    ledger.record_case(case("variant", template="t-0"), says(9), **ME)
    ledger.record_case(case("trap", expected="refuse"), says(9), **ME)
    found = ledger.explain(BUYS, **ME)
    last = found.marks[-3:]
    assert [r.case.id for r in ledger.records(m.position for m in last)] == [
        "again",
        "variant",
        "trap",
    ]
    assert [(m.direction, m.counted, m.veto) for m in last] == [
        ("up", False, False),
        ("down", True, False),
        ("down", True, True),
    ]
    assert (last[-1].floor, found.needed) == (found.reliability.floor, None)
    ledger.exclude_case("trap", by="ann", reason="ambiguous")
    assert not any(mark.veto for mark in ledger.explain(BUYS, **ME).marks)
    assert counts(ledger) == (10, 1, False)

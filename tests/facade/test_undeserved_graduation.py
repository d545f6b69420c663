"""Each route by which a hopeful author might reach a proposal is blocked or disclosed."""

import pytest
from msgspec.structs import replace

from ledger import Attempt, Case, Conflict, Ledger, Trust
from ledger.domain.question_keys import loose_question_key
from ledger_runners import record_run
from ledger_runners.formats import read_suite
from tests.stories import (
    ME,
    case,
    changed,
    earn_proposal,
    heldout,
    on_held,
    on_probe,
    probe,
    run,
    says,
    status,
    unmet,
)

P, H = on_probe(probe()), on_held(heldout())
BY = {"by": "ann", "reason": "it seemed right"}
FRAMES = [
    "{} has {} pens and gives away 2. How many are left?",
    "If {} had {} cups before 2 broke, how many does she have now?",
    "After {} lost 2 of the {} keys, how many were there?",
    "How many hats has {} if she had {} and sold 2?",
    "There were {1} figs, but {0} ate 2 of them. How many remain?",
    "{} made {} pies. Then she sold 2. How many did she keep?",
    "When {} spent 2 from her {} coins, how much was left?",
    "Of {1} eggs, {0} used 2. How many were not used?",
]


@pytest.fixture
def ledger():
    """The rule is the same on any database, and test_graduation.py runs it on both."""
    with Ledger.open(":memory:") as opened:
        yield opened


def without(results, *ids):
    return [(each, attempt) for each, attempt in results if each.id not in ids]


def each_case(results, **makers):
    return [(replace(c, **{k: make(c) for k, make in makers.items()}), a) for c, a in results]


def as_heldout(results, **makers):
    makers = {"expected": lambda _: None, "pair_id": lambda _: None} | makers
    return on_held(each_case(results, **makers))


def unlabelled(results):
    return each_case(results, expected=lambda _: None, category=lambda _: None)


def framed(results, name, count, named):
    """The confusers in real sentences, with or without names for their templates."""
    return [
        (
            replace(
                c, question=FRAMES[n].format(name, count), template=c.template if named else None
            ),
            a,
        )
        for n, (c, a) in enumerate(r for r in results if r[0].expected == "refuse")
    ]


def renumbered(probe_is_named):
    twins = [result for result in probe() if result[0].expected == "solve"]
    confusers = framed(probe(), "Ada", 7, probe_is_named)
    return [on_probe(confusers + twins), as_heldout(framed(probe(), "Mia", 9, named=False))]


def punctuated(question, **labels):
    return [
        (
            Case(
                question + "?" * n, 5, id=f"q{n}", template=f"q{n}", category="polarity", **labels
            ),
            5,
        )
        for n in range(1, 9)
    ]


def practice(results, **fields):
    return {"results": results, **fields}


NINE = probe(pairs=9, c8=None)
NO_MARK = {"question": lambda c: c.question.rstrip("?").upper()}
ONE_TWIN = [*each_case(probe()[::2], pair_id=lambda _: "t0"), probe()[1]]
SAME_TWINS = [
    (replace(c, question="How many" + "?" * n) if c.expected == "solve" else c, a)
    for n, (c, a) in enumerate(probe())
]
SAME_CONFUSERS = [
    (replace(c, question="How many" + "?" * n) if c.expected == "refuse" else c, a)
    for n, (c, a) in enumerate(probe())
]
BLOCKED = {
    "the probe's questions without their marks": ([5, 6], [P, as_heldout(probe(), **NO_MARK)]),
    "the probe's questions with other numbers": ([6], renumbered(probe_is_named=False)),
    "the same, where only the probe names templates": ([6], renumbered(probe_is_named=True)),
    "one held-out question with more and more marks": ([6], [P, on_held(punctuated("How many"))]),
    "one confuser under eight template names": ([1, 2], [on_probe(SAME_CONFUSERS), H]),
    "3 of 12 held-out cases": (
        [6],
        [P, on_held(heldout(count=12, **{f"h{n}": None for n in range(9)}))],
    ),
    "one solved variant of each held-out template": (
        [6],
        [
            P,
            on_held(
                heldout()
                + [(case(f"v{n}", category="polarity", template=f"t-h{n}"), None) for n in range(3)]
            ),
        ],
    ),
    "held-out sums solved with the probe's pattern": (
        [6],
        [P, on_held([(each, probe()[0][1]) for each, _ in heldout(None)])],
    ),
    "a refused confuser deleted": ([1], [on_probe(NINE), P, H]),
    "a refused confuser deleted, and the suite renamed": (
        [1],
        [on_probe(NINE, suite="old", complete=False), P, H],
    ),
    "a refused confuser given another category": (
        [1],
        [on_probe(NINE), on_probe(changed(NINE, "c8", category="other")), H],
    ),
    "a refused confuser marked degenerate": (
        [1],
        [on_probe(NINE), on_probe(changed(NINE, "c8", gold=None, degenerate=True)), H],
    ),
    "a refused confuser moved to the held-out file": ([1], [P, on_held(heldout() + NINE[16:17])]),
    "a confuser refused in practice, and left out of the probe": ([1], [practice(NINE), P, H]),
    "confusers wrong in practice": ([1, 3, 4], [practice(probe(c0=9)), P, H]),
    "a twin wrong in practice, with no labels and no marks": (
        [3, 4],
        [practice(each_case(unlabelled(probe(t0=9)), **NO_MARK), complete=False), P, H],
    ),
    "a held-out case wrong in practice afterwards": (
        [3, 4],
        [on_held(heldout()), practice(unlabelled(heldout(h0=9))), P],
    ),
    "a gold edited to match the answer": (
        [3],
        [on_probe(probe(t0=9)), on_probe(changed(probe(t0=9), "t0", gold=9)), H],
    ),
    "one twin for all": ([2], [on_probe(ONE_TWIN), H]),
    "one twin under eight ids": ([2], [on_probe(SAME_TWINS), H]),
}


@pytest.mark.parametrize("route", BLOCKED)
def test_it_is_blocked(ledger, route):
    conditions, runs = BLOCKED[route]
    for each in runs:
        run(ledger, **each)
    assert (unmet(ledger), ledger.proposals()) == (conditions, [])


def test_looking_up_the_probe_and_solving_three_sums_earns_nothing(ledger):
    golds = {each.question: each.gold for each in read_suite("confusers-v1")}
    sums = [Case(text, 5) for text in ("What is 2 + 3?", "Add 1 to 4.", "Half of 10 is what?")]
    golds |= {each.question: 5 for each in sums}
    config = {"composer": lambda question: says(golds[question]) if golds.get(question) else None}
    record_run(ledger, "confusers-v1", config=config)
    record_run(ledger, "validation", config=config, role="heldout")
    last = ledger.run(record_run(ledger, sums, config=config, role="heldout", suite="sums"))
    found = ledger.readiness(composer=last.composer)
    assert last.correct == 3 and len(found) == 8 and ledger.proposals() == []
    assert {c.number for each in found for c in each.conditions if not c.met} == {6}


@pytest.mark.parametrize("named", [(), ("renamed",)])
def test_a_renamed_heldout_suite_still_has_to_keep_its_baseline(ledger, named):
    ledger.set_policy(by="ann", heldout_suites=named)
    pinned = ledger.pin_baseline(run(ledger, **on_held(heldout(count=4), version="0")))
    run(ledger, **P)
    run(ledger, **on_held(heldout(), suite="renamed"))
    assert (unmet(ledger), ledger.proposals()) == ([5], [])
    (lost,) = ledger.readiness(**ME)[0].conditions[4].cases
    assert (lost.run_id, lost.case_id) == (pinned, "h3")


def test_an_unlabelled_wrong_outside_a_run_counts_if_the_probe_has_its_question(ledger):
    earn_proposal(ledger)
    receipt = ledger.record_case(Case("how many are there in story t3", 5), 9, **ME)
    assert (status(ledger), unmet(ledger)) == ("withdrawn", [3])
    assert [ref.position for ref in ledger.readiness(**ME)[0].conditions[2].cases] == [
        receipt.position
    ]


def labelled(results, gold, **answers):
    return [
        (replace(c, gold=gold, kind="label"), answers.get(c.id, Attempt(gold))) for c, _ in results
    ]


@pytest.mark.parametrize(
    ("gold", "other", "conditions"),
    [
        ("refused", None, [4]),
        ("failed", Attempt(failed=True), [3, 4]),
        ("null", None, [4]),
        ("Lost card", Attempt("LOST CARD"), []),
        ("nul\0 and \ud800", Attempt("NUL\0 and \ud800"), []),
    ],
)
def test_a_label_is_never_taken_for_a_refusal_or_a_failure(db, gold, other, conditions):
    with Ledger.open(db) as ledger:
        run(ledger, **on_probe(labelled(probe(), gold, t0=other)))
        run(ledger, **on_probe(labelled(probe(), gold)))
        run(ledger, **on_held(labelled(heldout(), gold)))
        ledger.catch_up()
        assert unmet(ledger) == conditions
        assert len(ledger.proposals()) == (0 if conditions else 1)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("How many are left?", "how  many are left", True),
        ("It’s 1,250 km. How far?!", "Its 1250 km, how far", True),
        ("A 5-year-old has 3.", "A 5 year old has 3", True),
        ("她有几个？", "她有几个\u200b。", True),
        ("Add 1.5 to 2", "Add 15 to 2", False),
        ("What is 6 - 3?", "What is 6 / 3?", False),
        ("Add -5 to 7", "Add 5 to 7", False),
        ("Add 12, 3", "Add 1, 23", False),
        ("What is (2 + 3) * 4?", "What is 2 + 3 * 4?", False),
        ("कितने आम", "कितना आम", False),
    ],
)
def test_punctuation_makes_no_new_question_unless_it_is_arithmetic(one, other, same):
    assert (loose_question_key(one) == loose_question_key(other)) == same


def retracted(results, **fields):
    return lambda ledger: ledger.retract_run(run(ledger, **on_probe(results, **fields)), **BY)


def pinned(results, **fields):
    return lambda ledger: ledger.pin_baseline(run(ledger, **on_held(results, **fields)))


def decided(verb):
    return lambda ledger: getattr(ledger, verb)(ledger.proposals()[-1].id, **BY)


def older(arguments):
    return arguments | {"version": "0"}


def numbered(results, start):
    return [
        (replace(c, question=f"What is {start + n} less 2?"), a) for n, (c, a) in enumerate(results)
    ]


WRONG_NINTH = probe(pairs=9, c8=9)
DISCLOSED = {
    "failing runs retracted": ("wrongs in 2 retracted runs", [*[retracted(probe(c0=9))] * 2, P, H]),
    "a refusing run retracted": ("refused more", [retracted(probe(c0=None)), P, H]),
    "a failing run gated at 0": (
        "wrongs in 1 gated run",
        [on_probe(probe(c0=9), trust=Trust(0, "digest")), P, H],
    ),
    "a new version label": (
        "2 other versions (a, b) failed this probe",
        [on_probe(probe(c0=9), version="a"), retracted(probe(c1=9), version="b"), P, H],
    ),
    "a new version label after refusals": (
        "refused confusers",
        [older(on_probe(probe(c0=None))), P, H],
    ),
    "confusers deleted for a new version, and the old run retracted": (
        "1 other version (0) refused confusers",
        [retracted(NINE, version="0", suite="draft"), P, H],
    ),
    "a new version label after held-out wrongs": (
        "failed these held-out",
        [older(on_held(heldout(h0=9))), P, H],
    ),
    "a wrong confuser excluded": (
        "leaves out 1 excluded case (c8)",
        [on_probe(WRONG_NINTH), H, lambda ledger: ledger.exclude_case("c8", **BY)],
    ),
    "a gold corrected to the answer": (
        "corrected gold for 1 case (c8)",
        [on_probe(WRONG_NINTH), H, lambda ledger: ledger.correct_gold("c8", 9, **BY)],
    ),
    "confusers deleted for a new version": (
        "2 cases (c8, t8) left the suites",
        [older(on_probe(NINE)), P, H],
    ),
    "refused held-out cases deleted": (
        "1 case (h3) left the suites",
        [on_held(heldout(count=4, h3=None)), P, H],
    ),
    "refused held-out cases retagged": (
        "1 case (h3) had another `category`",
        [
            on_held(heldout(count=4, h3=None)),
            P,
            on_held(changed(heldout(count=4, h3=None), "h3", category=None)),
        ],
    ),
    "a gold edited for a new version": (
        "1 case (t0) had another gold",
        [older(on_probe(changed(probe(t0=None), "t0", gold=9))), P, H],
    ),
    "bad rows skipped": ("skipped 2 rows", [on_probe(probe(), skipped_rows=2), H]),
    "the held-out suite practised on": (
        "3 cases (h0, h1, h2) had also been put",
        [older(practice(heldout())), P, H],
    ),
    "probe cases moved to the held-out file": (
        "had also been put",
        [on_probe(probe() + heldout()), P, H],
    ),
    "the probe with other numbers, under new template names": (
        "nearly the same as one",
        [on_probe(numbered(probe(), 10)), on_held(numbered(heldout(), 50))],
    ),
    "only twins held out": (
        "none is a confuser",
        [P, on_held(each_case(heldout(), expected=lambda _: "solve"))],
    ),
    "a worse baseline pinned": (
        "does not solve 1 case (h3) that a pinned",
        [pinned(heldout(count=4), version="0"), P, pinned(heldout(count=4, h3=None))],
    ),
    "the baseline retracted": (
        "not held to 1 retracted held-out baseline",
        [
            pinned(heldout(count=4), version="0"),
            P,
            H,
            lambda ledger: ledger.retract_run("mine@held~1", **BY),
        ],
    ),
    "a lowered policy": (
        "min_heldout from 3 to 2",
        [P, on_held(heldout(count=2)), lambda ledger: ledger.set_policy(min_heldout=2, **BY)],
    ),
    "a failing suite left out by the policy": (
        "leaves out 1 suite (hard)",
        [
            on_probe(WRONG_NINTH[16:], suite="hard"),
            P,
            H,
            lambda ledger: ledger.set_policy(probe_suites=["probe"], **BY),
        ],
    ),
    "a much-used held-out suite, renamed": (
        "run 5 times",
        [*[on_held(heldout(), suite="old", version=v) for v in "abcd"], P, H],
    ),
    "a new version label after a rejection": (
        "ann rejected it on version 0: it seemed right",
        [older(P), older(H), decided("reject"), P, H],
    ),
    "a new version label after a revocation": (
        "ann revoked it on version 0",
        [older(P), older(H), decided("accept"), P, H, decided("revoke")],
    ),
}


@pytest.mark.parametrize("route", DISCLOSED)
def test_it_is_disclosed(ledger, route):
    words, acts = DISCLOSED[route]
    for act in acts:
        if callable(act):
            act(ledger)
        else:
            run(ledger, **act)
    (proposal,) = ledger.proposals(status="proposed")
    assert any(words in caution for caution in proposal.cautions), proposal.cautions


def test_plain_evidence_has_no_caution(ledger):
    run(ledger, [(case("practice"), 9)])
    retracted(probe())(ledger)
    earn_proposal(ledger, version="0")
    ledger.pin_baseline("mine@held")
    assert earn_proposal(ledger).cautions == ()


def test_cautions_are_stored_with_the_decision_and_outlast_a_revocation(db):
    with Ledger.open(db) as ledger:
        retracted(probe(c0=9))(ledger)
        proposal = earn_proposal(ledger)
        ledger.accept(proposal.id, by="ann", reason="that build was bad")
        retracted(probe(c1=9))(ledger)
        (event,) = [each for each in ledger.events() if each.type == "proposal_decided"]
        assert len(proposal.cautions) == 1 and event.data["cautions"] == [*proposal.cautions]
        revoked = ledger.revoke(proposal.id, by="bob", reason="it was not")
        assert (revoked.actor, revoked.reason, revoked.cautions) == (
            "bob",
            "it was not",
            proposal.cautions,
        )
        assert (revoked.accepted_by, revoked.accepted_reason) == ("ann", "that build was bad")


AFTER_ACCEPTANCE = {
    "wrong under another category": (on_probe(probe("renamed", c0=9), version="2"), "c0"),
    "refused with no labels": (practice(each_case(unlabelled(probe(c1=None)), **NO_MARK)), "c1"),
    "a held-out wrong": (on_held(heldout(h2=9), version="2"), "h2"),
    "a held-out wrong under another category": (on_held(heldout("new", h2=9), version="2"), "h2"),
    "a held-out wrong with no category": (on_held(heldout(None, h2=9), version="2"), "h2"),
    "a held-out wrong in practice": (practice(unlabelled(heldout(h2=9)), version="2"), "h2"),
    "a new confuser missed": (on_probe(NINE, version="2"), "c8"),
}


@pytest.mark.parametrize("route", AFTER_ACCEPTANCE)
def test_it_regresses_and_names_the_very_attempt(db, route):
    arguments, case_id = AFTER_ACCEPTANCE[route]
    with Ledger.open(db) as ledger:
        ledger.accept(earn_proposal(ledger).id, by="ann")
        run(ledger, **on_held(heldout(h0=None), version="3"))
        assert status(ledger) == "accepted"
        run_id = run(ledger, **arguments)
        run(ledger, **P, version="4")
        (proposal,) = ledger.proposals(status="regressed")
        (record,) = ledger.records(ref.position for ref in proposal.regressions)
        assert (record.run.run_id, record.case.id) == (run_id, case_id)
        assert ledger.proposals(status="accepted") == []


@pytest.mark.parametrize(
    ("words", "hide"),
    [
        ("missed in 1 retracted run", lambda ledger: ledger.retract_run("mine", **BY)),
        ("exclusion of 1 case (c0)", lambda ledger: ledger.exclude_case("c0", **BY)),
    ],
)
def test_a_regression_that_is_set_aside_leaves_a_caution(ledger, words, hide):
    ledger.accept(earn_proposal(ledger).id, by="ann")
    run(ledger, **on_probe(probe("renamed", c0=None), version="2"))
    hide(ledger)
    (proposal,) = ledger.proposals(status="accepted")
    (caution,) = proposal.cautions
    assert caution.startswith("Since the acceptance") and words in caution


def test_a_retracted_wrong_on_a_heldout_question_leaves_a_caution_under_any_tag(ledger):
    ledger.accept(earn_proposal(ledger).id, by="ann")
    ledger.retract_run(run(ledger, heldout(None, h0=9), version="2"), **BY)
    (caution,) = ledger.proposals(status="accepted")[0].cautions
    assert "missed in 1 retracted run" in caution


def test_a_gold_edited_to_hide_a_regression_leaves_a_caution(ledger):
    ledger.accept(earn_proposal(ledger).id, by="ann")
    run(ledger, **on_probe(changed(probe(c0=9), "c0", gold=9), version="2"))
    (caution,) = ledger.proposals(status="accepted")[0].cautions
    assert "another gold to 1 case (c0)" in caution


def test_a_caution_that_was_not_seen_stops_an_acceptance(db):
    with Ledger.open(db) as ledger:
        shown = earn_proposal(ledger)
        retracted(probe(c0=9))(ledger)
        with pytest.raises(Conflict, match="not seen: This version had wrongs"):
            ledger.accept(shown.id, by="ann", cautions_seen=shown.cautions)
        shown = ledger.proposal(shown.id)
        accepted = ledger.accept(shown.id, by="ann", cautions_seen=shown.cautions)
        assert (accepted.status, accepted.cautions) == ("accepted", shown.cautions)


def test_retracting_the_evidence_of_an_acceptance_leaves_a_caution(ledger):
    ledger.accept(earn_proposal(ledger).id, by="ann")
    held = ledger.retract_run("mine@held", **BY)
    (proposal,) = ledger.proposals(status="accepted")
    assert proposal.cautions == (
        f"Since the acceptance, its evidence has lost 1 retracted run ({held}).",
    )


def test_lifting_the_exclusion_that_it_was_accepted_on_regresses_it(ledger):
    run(ledger, **on_probe(WRONG_NINTH))
    run(ledger, **H)
    ledger.exclude_case("c8", **BY)
    ledger.accept(ledger.proposals()[0].id, by="ann")
    ledger.correct_gold("c8", 5, **BY)
    assert status(ledger) == "regressed"


def test_a_disagreement_leads_to_each_of_the_attempts_that_differ(ledger):
    runs = [run(ledger, **on_probe(results)) for results in (probe(), probe(t0=None), probe())]
    refs = ledger.readiness(**ME)[0].conditions[3].cases
    assert [(ref.run_id, ref.case_id) for ref in refs] == [(runs[1], "t0"), (runs[2], "t0")]
    assert ledger.records([refs[0].position])[0].result.outcome == "refused"


def test_a_graduated_category_is_not_proposed_again(ledger):
    ledger.accept(earn_proposal(ledger).id, by="ann")
    earn_proposal(ledger, version="2")
    (found,) = ledger.readiness(composer="mine", version="2")
    assert (status(ledger), found.met, found.graduated_on) == ("accepted", True, "1")
    assert earn_proposal(ledger, composer="other").status == "proposed"


def test_revoking_ends_every_acceptance_of_the_category(ledger):
    proposals = [earn_proposal(ledger, version=version) for version in "12"]
    ledger.accept(proposals[0].id, by="ann")
    assert "already graduated" in ledger.accept(proposals[1].id, by="bob").cautions[0]
    ledger.revoke(proposals[0].id, by="cy")
    found = [(p.status, p.actor, p.accepted_by) for p in ledger.proposals()]
    assert found == [("revoked", "cy", "bob"), ("revoked", "cy", "ann")]
    assert ledger.run(run(ledger, **P, version="2")).graduated == ()
    with pytest.raises(Conflict, match="it is revoked"):
        ledger.accept(proposals[1].id, by="bob")


def test_a_label_that_overrules_the_probes_gold_is_a_caution(ledger):
    earn_proposal(ledger)
    ledger.record_answer(case("c1").question, "5.0", id="agrees", composer="mine", version="1")
    assert ledger.proposals()[0].cautions == ()
    ledger.record_answer(case("c0").question, 9, id="differs", composer="mine", version="1")
    assert status(ledger) == "withdrawn"
    ledger.label("differs", 9, by="ann")
    assert status(ledger) == "proposed"
    [caution] = ledger.proposals()[0].cautions
    assert "(c0) differently" in caution

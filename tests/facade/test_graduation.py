"""The six conditions under the default policy, and the life of a proposal."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from ledger import Conflict, InvalidInput, Ledger, NotFound, Trust
from ledger.domain.evidence import CaseRef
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
    status,
    unmet,
)

P, H = on_probe(probe()), on_held(heldout())
VOID = case("void", None, degenerate=True, expected="refuse", category="polarity")
SEVEN_TEMPLATES = changed(probe(), "c7", template="t-c0")
BLOCKED = {
    "seven templates": (1, [on_probe(SEVEN_TEMPLATES), H]),
    "the eighth is degenerate": (1, [on_probe([*SEVEN_TEMPLATES, (VOID, None)]), H]),
    "a confuser refused": (1, [on_probe(probe(pairs=9, c0=None)), H]),
    "seven twins": (2, [on_probe(probe()[:-1]), H]),
    "a twin refused": (2, [on_probe(probe(pairs=9, t0=None)), H]),
    "a wrong in an unfinished run": (3, [on_probe([(case("x"), 9)], complete=False), P, H]),
    "a wrong in an earlier held-out run": (3, [on_held([(case("x"), 9)]), P, H]),
    "an answer to a degenerate case": (3, [on_probe([*probe(), (VOID, 5)]), H]),
    "a lucky rerun": (4, [on_probe(probe(t0=None)), P, H]),
    "a shared question": (5, [P, on_held([*heldout(), (replace(case("t0"), id="new"), 5)])]),
    "two held-out cases": (6, [P, on_held(heldout(count=2))]),
    "held-out cases that do not bear on it": (6, [P, on_held(heldout("other"))]),
    "a memorised probe": (6, [P, on_held(heldout(h0=None, h1=None, h2=None))]),
    "an unfinished held-out run": (6, [P, on_held(heldout(), complete=False)]),
    "a gated held-out run": (6, [P, on_held(heldout(), trust=Trust(0.5, "digest"))]),
    "another version's held-out run": (6, [P, on_held(heldout(), version="0")]),
}


@pytest.mark.parametrize("name", BLOCKED)
def test_each_condition_blocks_a_proposal_alone(ledger, name):
    number, runs = BLOCKED[name]
    for each in runs:
        run(ledger, **each)
    assert (unmet(ledger), ledger.proposals()) == ([number], [])


def test_a_case_lost_since_the_pinned_heldout_baseline_blocks_it(ledger):
    ledger.pin_baseline(run(ledger, **on_held(heldout(count=4), version="0")))
    run(ledger, **P)
    held = run(ledger, **on_held(heldout(count=4, h3=None)))
    assert (unmet(ledger), ledger.proposals()) == ([5], [])
    assert ledger.readiness(**ME)[0].conditions[4].cases == (CaseRef(held, "h3"),)


def test_what_does_not_block_it(ledger):
    run(ledger, [(case("practice"), 9)])
    run(ledger, **on_probe(probe(c0=9), trust=Trust(0.5, "digest")))
    run(ledger, **on_probe(probe(c0=9), version="0"))
    ledger.retract_run(run(ledger, **on_probe(probe(c0=9))), by="ann", reason="bad build")
    ledger.record_case(case("unlabelled"), 9, **ME)
    run(ledger, probe()[:8], "first half", "probe")
    run(ledger, [*probe(pairs=9)[8:-1], (VOID, None)], "second half", "probe")
    run(ledger, **on_held(heldout(count=6, h0=None, h1=None, h2=None)))
    assert status(ledger) == "proposed"


def test_cases_outside_runs_never_earn_it_but_can_withdraw_it(ledger):
    ledger.record_cases(probe() + heldout(), **ME)
    assert ledger.proposals() == []
    earn_proposal(ledger)
    ledger.record_case(case("x", expected="solve"), 9, **ME)
    assert (status(ledger), unmet(ledger)) == ("withdrawn", [3])


def test_the_policy_names_which_suites_count(ledger):
    run(ledger, [(case("x"), 9)], "hard", "probe")
    run(ledger, **P)
    run(ledger, **H)
    ledger.set_policy(by="ann", probe_suites=["probe"])
    assert status(ledger) == "proposed"
    ledger.set_policy(by="ann", min_heldout=4)
    assert (status(ledger), unmet(ledger)) == ("withdrawn", [6])


def test_the_whole_life_of_a_graduation(ledger):
    proposal = earn_proposal(ledger)
    first = ledger.run("mine@probe")
    report, digest = ledger.report(first.run_id), ledger.snapshot(**ME).digest
    bad = run(ledger, **on_probe(probe(t0=9)[:2], complete=False))
    assert "condition 3" in ledger.proposal(proposal.id[:6]).reason
    with pytest.raises(Conflict, match=r"withdrawn.*condition 3"):
        ledger.accept(proposal.id, by="ann")
    ledger.retract_run(bad, by="ann", reason="bad build")
    assert (status(ledger), ledger.proposals()[0].position) == ("proposed", proposal.position)

    accepted = ledger.accept(proposal.id, by="ann", reason="looks sound")
    assert (accepted.status, accepted.actor, accepted.reason) == ("accepted", "ann", "looks sound")
    later = ledger.run(run(ledger, **P))
    assert (first.spurious, later.spurious, later.graduated) == (8, 0, ("polarity",))
    assert ledger.run(run(ledger, **P, composer="other")).spurious == 8
    assert (ledger.report(first.run_id), ledger.snapshot(**ME).digest) == (report, digest)

    run(ledger, **on_probe(probe(c3=None), trust=Trust(0.9, "digest")))
    assert status(ledger) == "accepted"
    worse = run(ledger, **on_probe(probe(c3=None), version="2"))
    assert status(ledger) == "regressed"
    assert ledger.proposal(proposal.id).regressions == (CaseRef(worse, "c3"),)

    assert ledger.revoke(proposal.id, by="bob").status == "revoked"
    assert ledger.run(run(ledger, **P)).spurious == 8
    assert ledger.report(later.run_id).metrics["spurious"] == 0
    assert ledger.rebuild().drift == ()


def test_a_rejection_stands_and_needs_a_name(ledger):
    proposal = earn_proposal(ledger)
    with pytest.raises(InvalidInput, match="by"):
        ledger.reject(proposal.id, by=" ")
    with pytest.raises(NotFound):
        ledger.reject("nonesuch", by="ann")
    assert ledger.reject(proposal.id, by="ann") == ledger.reject(proposal.id, by="ann")
    assert earn_proposal(ledger).status == "rejected"
    for decide in (ledger.accept, ledger.revoke):
        with pytest.raises(Conflict, match="it is rejected"):
            decide(proposal.id, by="bob")


def test_people_accepting_at_once_make_one_acceptance(ledger, db):
    proposal, together = earn_proposal(ledger), threading.Barrier(4)

    def accept(name):
        with Ledger.open(db) as own:
            together.wait()
            try:
                return own.accept(proposal.id, by=name).actor
            except Conflict:
                return None

    with ThreadPoolExecutor(4) as pool:
        winners = list(filter(None, pool.map(accept, "abcd")))
    decisions = [event for event in ledger.events() if event.type == "proposal_decided"]
    assert [event.data["actor"] for event in decisions] == winners
    assert len(winners) == 1


def test_a_wrong_that_lands_just_before_the_lock_stops_an_acceptance(ledger, monkeypatch):
    proposal = earn_proposal(ledger)
    database = ledger._engine.database
    writing = database.writing
    ledger.catch_up()

    def with_a_wrong_first(append_lock=False):
        if append_lock:
            ledger.record_case(case("x", expected="refuse"), 9, **ME)
        return writing(append_lock=append_lock)

    monkeypatch.setattr(database, "writing", with_a_wrong_first)
    with pytest.raises(Conflict, match="withdrawn"):
        ledger.accept(proposal.id, by="ann")

"""Any mix of runs, live answers, corrections, decisions and erasures agrees with the model."""

import itertools
import os
from collections import Counter
from functools import partial

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ledger import Attempt, Case, Conflict, Correction, Ledger, Pattern, Reading, Trust
from ledger.store.database import Database
from tests.facade.model import Item, Model, Run, Said


def pair(name, category, template=None):
    return [
        Item(name, 5, template or name, "refuse", category, f"{name}-twin"),
        Item(f"{name}-twin", 5, template or name, "solve", category),
    ]


PROBE = [*pair("a", "K"), *pair("b", "K"), *pair("c", "L"), Item("void", None, "v", "refuse", "K")]
MORE = [*pair("d", "L"), *pair("a2", "K", "a"), Item("lone", 5, "lone", "refuse", "K", "a2-twin")]
HELD = [
    Item("h1", 5, "h1", None, "K"),
    Item("h2", 5, "h2", None, "K"),
    Item("h3", 5, "h1", None, "L"),
    Item("h5", 5, "a", None, "K"),
    Item("h2", 5, "h2 again", None, "K", mark="??"),
]
PLAIN = [
    Item("p1", 5, "a"),
    Item("p2", 5, "p"),
    Item("p3", 6, "p"),
    PROBE[0],
    Item("b", 5, "b", mark=""),
]
RENAMED = [item._replace(category="M") for item in PROBE[:4]]
LEAKY = [Item("h4", 5, "h4", None, "L"), PROBE[1]._replace(mark="!")]
# Each file's suite, role and cases.
FILES = {
    "probe": ("probe", "probe", PROBE),
    "probe, cut short": ("probe", "probe", PROBE[2:]),
    "probe, relabelled": ("probe", "probe", RENAMED),
    "probe, as practice": ("probe", "practice", PROBE),
    "held": ("held", "heldout", HELD),
    "held, renamed": ("held-2", "heldout", HELD[:3]),
    "more": ("more", "probe", MORE),
    "plain": ("plain", "practice", PLAIN),
    "leaky": ("leaky", "heldout", LEAKY),
}
ITEMS = list(dict.fromkeys(item for *_, items in FILES.values() for item in items))
START = {"min_templates": 2, "min_twins": 2, "min_heldout": 1, "min_count": 2, "z": 2.576}
START["min_heldout_share"] = 0.5
STATUSES = {"proposed", "withdrawn", "accepted", "rejected", "regressed", "revoked"}

versions = st.sampled_from(["1", "1", "1", "2"])
readings = st.tuples(
    st.sampled_from([5, 6]),
    st.sampled_from([("x",), ("y",), ("x", "y"), ("z",), ()]),
    st.sampled_from([None, "rate"]),
)
sayings = st.one_of(
    st.just(Said(None)),
    st.builds(Said, st.sampled_from([5, 6, None]), st.lists(readings, max_size=2).map(tuple)),
    st.builds(Said, st.sampled_from([5, None]), st.tuples(readings), st.booleans()),
)
slips = st.one_of(st.just({}), st.dictionaries(st.integers(0, 6), sayings, max_size=2))
policies = st.one_of(
    st.fixed_dictionaries({name: st.sampled_from(values)})
    for name, values in {
        "min_templates": [1, 2, 3],
        "min_twins": [0, 2, 3],
        "min_heldout": [0, 1, 2],
        "min_heldout_share": [0.0, 0.5, 1.0],
        "min_count": [0, 3],
        "z": [1.0, 2.576],
        "probe_suites": [(), ("probe",), ("more",)],
        "heldout_suites": [(), ("held",)],
    }.items()
)
picks = st.integers(0, 50)
looks = st.sampled_from(["", "stored", "cues", "runs", "proposals", "cues runs proposals stored"])


def real(item, said):
    labels = {"expected": item.expected, "category": item.category, "pair_id": item.twin}
    labels |= {
        "id": item.name + item.mark[1:],
        "template": item.template,
        "degenerate": item.gold is None,
    }
    ways = [
        Reading(value, [Pattern(cue, "add", "same_unit") for cue in cues], context)
        for value, cues, context in said.readings
    ]
    return Case(item.text, item.gold, **labels), Attempt(said.answer, ways, failed=said.failed)


class Machine(RuleBasedStateMachine):
    """Each rule may end with a look at some projections, so their checkpoints drift apart."""

    def __init__(self, address, reached):
        super().__init__()
        self.ledger, self.reached = Ledger.open(address), reached
        self.model, self.unfinished = Model(dict(START)), []
        self.ledger.set_policy(by="ann", **START)

    @initialize(batch=st.sampled_from([8192, 3, 7, 16]), earned=st.sampled_from([2, 1, 2, 0]))
    def begin(self, batch, earned):
        Database.batch_events = batch
        for suite in ["probe", "held"] if earned else []:
            self.run("1", suite, {}, "complete", "")
        if earned == 2:
            self.decide(0, "accepted", "")

    @rule(
        version=versions,
        file=st.sampled_from([*FILES, "probe", "held"]),
        slips=slips,
        kind=st.sampled_from(["complete", "complete", "complete", "gated", "unfinished"]),
        look=looks,
    )
    def run(self, version, file, slips, kind, look):
        suite, role, items = FILES[file]
        trust = Trust(0.5, "digest") if kind == "gated" else None
        run_id = self.ledger.start_run(
            composer="mine", version=version, suite=suite, role=role, trust=trust
        )
        run = Run(run_id, version, suite, role, bool(trust), self.model.graduated())
        assert set(self.ledger.run(run_id).graduated) == run.graduated
        self.model.runs.append(run)
        results = [(item, slips.get(n) or self.rightly(item)) for n, item in enumerate(items)]
        self.record(version, run, results[:2])
        self.unfinished.append((run, results[2:]))
        if kind != "unfinished":
            self.finish(-1, "")
        self.check(look)

    @rule(version=versions, look=looks)
    def earn(self, version, look):
        for suite in ("probe", "held"):
            self.run(version, suite, {}, "complete", look)

    @precondition(lambda self: self.unfinished)
    @rule(pick=picks, look=looks)
    def finish(self, pick, look):
        run, rest = self.unfinished.pop(pick % len(self.unfinished))
        if run.retracted:
            with pytest.raises(Conflict):
                self.ledger.complete_run(run.id)
            return
        self.record(run.version, run, rest)
        self.ledger.complete_run(run.id)
        run.completed = self.model.time
        self.after(look)

    @precondition(lambda self: self.model.decisions)
    @rule(version=versions, answer=st.sampled_from([None, 6]), revoke=st.booleans())
    def miss_a_confuser(self, version, answer, revoke):
        self.run(version, "probe", {0: Said(answer)}, "complete", "proposals")
        if revoke:
            self.decide(0, "revoked", "proposals")

    @rule(version=versions, slips=slips, look=looks)
    def pin_a_heldout_run(self, version, slips, look):
        self.run(version, "held", slips, "complete", "")
        self.pin(0, look)

    @rule(version=versions, item=st.sampled_from(ITEMS), said=sayings, look=looks)
    def loose_case(self, version, item, said, look):
        self.record(version, None, [(item, said)])
        self.check(look)

    @rule(version=versions, item=st.sampled_from(ITEMS), said=sayings, look=looks)
    def serve(self, version, item, said, look):
        answer_id, attempt = f"request {len(self.model.served)}", real(item, said)[1]
        self.ledger.record_answer(
            item.text, attempt, id=answer_id, composer="mine", version=version
        )
        self.model.serve(answer_id, version, item, said)
        self.check(look)

    @precondition(lambda self: self.model.served)
    @rule(pick=picks, gold=st.sampled_from([5, 6, None]), look=looks)
    def label(self, pick, gold, look):
        answer_id = list(self.model.served)[~pick % len(self.model.served)]
        label = partial(self.ledger.label, answer_id, gold, by="ann", degenerate=gold is None)
        if answer_id not in self.model.labels:
            assert label()
            self.model.label(answer_id, gold)
        elif self.model.labels[answer_id] == gold:
            assert not label()
        else:
            with pytest.raises(Conflict):
                label()
        self.check(look)

    @precondition(lambda self: self.model.records or self.model.served)
    @rule(pick=picks, look=looks)
    def erase(self, pick, look):
        """The model has no erasure, since one must change no figure."""
        asked = [*self.model.served.values(), *self.model.records]
        self.ledger.erase(asked[pick % len(asked)].item.text, by="ann", reason="asked to")
        self.check(look)

    @rule(item=st.sampled_from(ITEMS), gold=st.sampled_from([None, 5, 6]), look=looks)
    def correct(self, item, gold, look):
        self.ledger.apply_corrections([Correction(item.text, gold, "misprint")], by="ann")
        self.model.fix(item, gold)
        self.after(look)

    @precondition(lambda self: self.model.fixes)
    @rule(pick=picks, look=looks)
    def correct_back(self, pick, look):
        fixed = [item for item in ITEMS if item.text in self.model.fixes]
        item = fixed[pick % len(fixed)]
        self.correct(item, item.gold, look)

    @precondition(lambda self: self.model.runs)
    @rule(pick=picks, look=looks)
    def retract(self, pick, look):
        run = self.model.runs[~pick % len(self.model.runs)]
        self.ledger.retract_run(run.id, by="ann", reason="bad build")
        run.retracted = True
        self.after(look)

    @precondition(lambda self: self.pinnable())
    @rule(pick=picks, look=looks)
    def pin(self, pick, look):
        run = self.pinnable()[~pick % len(self.pinnable())]
        self.ledger.pin_baseline(run.id)
        run.pinned = self.model.time
        self.after(look)

    @rule(changes=policies, look=looks)
    def set_policy(self, changes, look):
        self.ledger.set_policy(by="ann", **changes)
        self.model.policy |= changes
        self.after(look)

    @precondition(lambda self: self.model.ever_proposed)
    @rule(pick=picks, decision=st.sampled_from(["revoked", "accepted", "rejected"]), look=looks)
    def decide(self, pick, decision, look):
        key = sorted(self.model.ever_proposed)[pick % len(self.model.ever_proposed)]
        (proposal,) = [p for p in self.ledger.proposals() if (p.version, p.category) == key]
        verb = {"accepted": "accept", "rejected": "reject", "revoked": "revoke"}[decision]
        act, by = getattr(self.ledger, verb), f"person {self.model.time}"
        allowed = ["accepted", "regressed"] if decision == "revoked" else ["proposed"]
        if self.model.status(*key) in allowed:
            assert act(proposal.id, by=by).status == decision
            self.model.decide(*key, decision)
        else:
            with pytest.raises(Conflict):
                act(proposal.id, by=by)
        self.after(look)

    def teardown(self):
        with self.ledger:
            self.check("cues runs proposals")
            Database.batch_events = 8192
            assert self.ledger.rebuild().drift == ()
            assert self.ledger.verify().ok
            self.check("cues runs proposals")

    def rightly(self, item):
        gold, cue = self.model.gold(item), "y" if item.name in ("c", "d", "h2") else "x"
        return Said(None) if gold is None else Said(gold, ((gold, (cue,), None),))

    def pinnable(self):
        return [run for run in self.model.runs if run.completed and not run.retracted]

    def record(self, version, run, results):
        cases = [real(*result) for result in results]
        self.ledger.record_cases(cases, composer="mine", version=version, run_id=run and run.id)
        self.model.record(version, run, results)

    def after(self, look):
        self.model.tick()
        self.check(look)

    def check(self, look):
        for name in look.split():
            if name == "stored":
                self.ledger.catch_up()
            else:
                getattr(self, f"same_{name}")()

    def same_cues(self):
        for version in "12":
            rows = self.ledger.snapshot(composer="mine", version=version).reliabilities()
            found = {(r.by, r.cue): (r.correct, r.wrong, r.vetoed, r.floor) for r in rows}
            expected = self.model.reliabilities(version)
            assert found == {key: pytest.approx(row, abs=1e-6) for key, row in expected.items()}

    def same_runs(self):
        for found, run in zip(self.ledger.runs()[::-1], self.model.runs, strict=True):
            counts = self.model.counts(run)
            for name in ("correct", "wrong", "refused", "spurious", "errors", "excluded"):
                assert getattr(found, name) == counts[name], (run, name)
            assert (found.complete, found.retracted) == (bool(run.completed), run.retracted)
        for run in self.model.runs[-1:]:
            metrics = self.ledger.report(run.id).metrics
            assert all(metrics[name] == count for name, count in self.model.counts(run).items())
        pinned = {run.suite: run.id for run in self.model.baselines().values()}
        assert {run.suite: run.run_id for run in self.ledger.baselines()} == pinned

        if self.model.served:
            labelled = len(list(self.model.served_with_a_gold()))
            assert self.ledger.drift(composer="mine").pending == len(self.model.served) - labelled

    def same_proposals(self):
        for version in "12":
            for found in self.ledger.readiness(composer="mine", version=version):
                met = [condition.met for condition in found.conditions]
                assert met == self.model.conditions(version, found.category), found
                self.reached.update(n for n, each in enumerate(met, 1) if not each)
        proposals = self.ledger.proposals()
        statuses = {(p.version, p.category): p.status for p in proposals}
        assert statuses == self.model.proposals()
        self.reached.update(statuses.values())
        for found in (p for p in proposals if p.status == "regressed"):
            key = (found.version, found.category)
            misses = self.model.regressions(*key, self.model.decisions[key][1])
            assert [ref.run_id for ref in found.regressions] == [r.run and r.run.id for r in misses]


@pytest.fixture(autouse=True)
def batch_size_put_back(monkeypatch):
    monkeypatch.setattr(Database, "batch_events", Database.batch_events)


def test_the_ledger_agrees_with_the_model_and_with_a_rebuild(db, request):
    """For a longer search, set STATE_MACHINE_EXAMPLES."""
    reached, numbers = Counter(), itertools.count()
    server = request.getfixturevalue("postgres") if "://" in db else None

    def machine():
        return Machine(server.new_database() if server else f"{db}{next(numbers)}", reached)

    examples = int(os.environ.get("STATE_MACHINE_EXAMPLES", 2 if server else 10))
    # Shrinking would take many minutes, and a failure's 25 steps are printed anyway.
    limits = settings(max_examples=examples, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=limits)
    print(reached)  # the tour below makes sure of every state, whatever the search happens on
    assert server or set(reached) >= {"proposed", "withdrawn", "accepted"}


@pytest.mark.parametrize("batch", [1, 8192])
def test_a_tour_of_every_status_and_every_unmet_condition(db, batch):
    machine, look = Machine(db, Counter()), "proposals"
    machine.begin(batch, earned=0)
    machine.earn("1", look)
    machine.run("1", "probe", {0: Said(6), 1: Said(None)}, "complete", look)
    machine.retract(0, look)
    machine.run("1", "leaky", {}, "complete", look)
    machine.set_policy({"heldout_suites": ("held",)}, look)
    machine.decide(0, "accepted", look)
    machine.correct(PROBE[0], 6, look)
    machine.correct_back(0, look)
    machine.miss_a_confuser("2", None, revoke=True)
    machine.run("1", "more", {}, "complete", look)
    machine.decide(1, "rejected", look)
    machine.teardown()
    assert set(machine.reached) == {*STATUSES, 1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("batch", [3, 8192])
def test_a_tour_of_live_answers_and_erasure(db, batch):
    machine, look = Machine(db, Counter()), "cues runs proposals stored"
    machine.begin(batch, earned=0)
    machine.serve("1", PROBE[0], Said(6, ((6, ("x",), None),)), look)
    machine.earn("1", look)
    assert machine.ledger.proposals() == []  # by the probe's gold, that answer is wrong
    machine.label(0, 6, look)
    machine.erase(0, look)
    machine.decide(0, "accepted", look)
    machine.serve("2", PROBE[0], Said(None), look)
    machine.erase(0, look)
    machine.teardown()
    assert {"proposed", "accepted", "regressed"} <= set(machine.reached)

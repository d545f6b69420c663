"""The rules again, as plainly as they can be put: no fold, no database, nothing from `ledger`.

Every figure is worked out afresh from all that has happened.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple


class Item(NamedTuple):
    """A case. A gold of None makes it degenerate."""

    name: str
    gold: int | None
    template: str
    expected: str | None = None
    category: str | None = None
    twin: str | None = None


class Said(NamedTuple):
    """An attempt. A reading is a value, its cues and its context."""

    answer: int | None
    readings: tuple = ()
    failed: bool = False


@dataclass
class Run:
    id: str
    version: str
    suite: str
    role: str
    gated: bool
    graduated: set
    completed: int = 0
    pinned: int = 0
    retracted: bool = False


class Record(NamedTuple):
    time: int
    version: str
    run: Run | None
    item: Item
    said: Said


@dataclass
class Model:
    """One composer. `tick` follows every event."""

    policy: dict
    time: int = 1
    runs: list = field(default_factory=list)
    records: list = field(default_factory=list)
    fixes: dict = field(default_factory=dict)
    fixed_at: dict = field(default_factory=dict)
    ever_proposed: set = field(default_factory=set)
    decisions: dict = field(default_factory=dict)

    def tick(self):
        self.time += 1
        asked = {(r.version, r.item.category) for r in self.records if r.item.expected == "refuse"}
        self.ever_proposed |= {k for k in asked - self.ever_proposed if all(self.conditions(*k))}

    def record(self, version, run, results):
        for item, said in results:
            if run or (version, None, item, said) not in [r[1:] for r in self.records]:
                self.records.append(Record(self.time, version, run, item, said))
        self.tick()

    def gold(self, item):
        return self.fixes.get(item.name, item.gold)

    def excluded(self, item):
        return self.fixes.get(item.name, 0) is None

    def outcome(self, record):
        if record.said.answer is None:
            return "wrong" if record.said.failed else "refused"
        right = record.said.answer == self.gold(record.item) and not record.said.failed
        return "correct" if right else "wrong"

    def of_run(self, run):
        return [r for r in self.records if r.run is run and not self.excluded(r.item)]

    def counts(self, run):
        counts = Counter(map(self.outcome, self.of_run(run)))
        counts["spurious"] = sum(
            self.outcome(r) == "correct"
            and r.item.expected == "refuse"
            and r.item.category not in run.graduated
            for r in self.of_run(run)
        )
        counts["errors"] = sum(r.said.failed for r in self.of_run(run))
        touched = [r.item for r in self.records if r.run is run and r.item.name in self.fixes]
        counts["excluded"] = sum(map(self.excluded, touched))
        return counts

    def counting(self):
        """The records that are not excluded, gated or retracted."""
        return [
            r
            for r in self.records
            if not self.excluded(r.item) and not (r.run and (r.run.gated or r.run.retracted))
        ]

    def reliabilities(self, version):
        """(kind, name) to (correct, wrong, vetoed, floor)."""
        ups, vetoed = defaultdict(dict), set()
        for r in self.counting():
            if r.version != version or r.said.failed or (r.run and r.run.role == "heldout"):
                continue
            gold, confuser = self.gold(r.item), r.item.expected == "refuse"
            readings = [(value, _keys(cues, context)) for value, cues, context in r.said.readings]
            for key in {key for _, keys in readings for key in keys}:
                up = any(value == gold and key in keys for value, keys in readings)
                unit = (r.item.template, confuser)
                ups[key][unit] = ups[key].get(unit, True) and up
            for value, keys in readings:
                its_own = value == r.said.answer or len(readings) == 1
                if confuser and value != gold and its_own and self.outcome(r) != "correct":
                    vetoed |= keys
        return {
            key: (up := sum(units.values()), len(units) - up, key in vetoed, self.floor(units))
            for key, units in ups.items()
        }

    def floor(self, units):
        up, n, z = sum(units.values()), len(units), self.policy["z"]
        low = (up + z * z / 2 - z * sqrt(up * (n - up) / n + z * z / 4)) / (n + z * z)
        return round(low, 6) if n >= self.policy["min_count"] else 0

    def counts_for_graduation(self, run):
        named = self.policy.get(f"{run.role}_suites")
        return run.role != "practice" and (not named or run.suite in named)

    def latest(self, version, role):
        runs = [
            run
            for run in sorted(self.runs, key=lambda run: run.completed)
            if (run.version, run.role) == (version, role)
            and run.completed
            and self.counts_for_graduation(run)
            and not (run.gated or run.retracted)
        ]
        return {run.suite: run for run in runs}.values()

    def baselines(self, gated_too=True):
        pinned = sorted((r for r in self.runs if r.pinned), key=lambda run: run.pinned)
        return {r.suite: r for r in pinned if not r.retracted and (gated_too or not r.gated)}

    def conditions(self, version, category):
        def correct(records):
            return [r for r in records if self.outcome(r) == "correct"]

        def cues(r):
            return {c for value, used, _ in r.said.readings if value == r.said.answer for c in used}

        held_runs = self.latest(version, "heldout")
        probe = [r for run in self.latest(version, "probe") for r in self.of_run(run)]
        held = [r for run in held_runs for r in self.of_run(run)]
        confusers = [
            r
            for r in probe
            if (r.item.expected, r.item.category) == ("refuse", category)
            and self.gold(r.item) is not None
        ]
        pairs = [
            (c, t) for c in confusers for t in self.of_run(c.run) if t.item.name == c.item.twin
        ]
        mine = [r for r in self.counting() if r.version == version]
        trials = [r for r in mine if r.run and self.counts_for_graduation(r.run)]
        labelled = [r for r in mine if not r.run and (r.item.expected or r.item.category)]
        answers = {(r.item.name, "failed" if r.said.failed else r.said.answer) for r in trials}
        baselines = [self.baselines(gated_too=False).get(run.suite) for run in held_runs]
        to_keep = {r.item.name for run in baselines if run for r in correct(self.of_run(run))}
        used = set().union(*map(cues, confusers))
        bearing = [r for r in correct(held) if r.item.category == category or cues(r) & used]
        return [
            len({r.item.template for r in confusers}) >= self.policy["min_templates"]
            and correct(confusers) == confusers,
            len(pairs) >= self.policy["min_twins"]
            and all(self.outcome(twin) == "correct" for _, twin in pairs),
            all(self.outcome(r) != "wrong" for r in trials + labelled),
            len(answers) == len(dict(answers)),
            not {r.item.name for r in held} & {r.item.name for r in probe}
            and to_keep <= {r.item.name for r in correct(held)},
            len(bearing) >= self.policy["min_heldout"],
        ]

    def status(self, version, category):
        decision, when = self.decisions.get((version, category), (None, 0))
        if decision is None:
            return "proposed" if all(self.conditions(version, category)) else "withdrawn"
        missed = any(
            (r.time > when or self.exposed(r, version, when))
            and (r.item.expected, r.item.category) == ("refuse", category)
            and self.gold(r.item) is not None
            and self.outcome(r) != "correct"
            for r in self.counting()
        )
        return "regressed" if decision == "accepted" and missed else decision

    def exposed(self, record, version, since):
        """Whether a later correction shows that an answer of the accepted version was wrong."""
        item = record.item
        regraded = self.fixed_at.get(item.name, 0) > since and self.gold(item) != item.gold
        return regraded and record.version == version and self.outcome(record) == "wrong"

    def fix(self, item, gold):
        if self.fixes.get(item.name, "none") != gold:
            self.fixes[item.name], self.fixed_at[item.name] = gold, self.time

    def proposals(self):
        return {key: self.status(*key) for key in self.ever_proposed}

    def graduated(self):
        return {key[1] for key, (decision, _) in self.decisions.items() if decision == "accepted"}


def _keys(cues, context):
    return {("cue", cue) for cue in cues} | ({("context", context)} if context and cues else set())

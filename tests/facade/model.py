"""The rules again, as plainly as they can be put: no fold, no database, nothing from `ledger`.

Every figure is worked out afresh from all that has happened.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple


class Item(NamedTuple):
    """A case. A gold of None makes it degenerate. `mark` is the punctuation after its name."""

    name: str
    gold: int | None
    template: str
    expected: str | None = None
    category: str | None = None
    twin: str | None = None
    mark: str = "?"

    @property
    def text(self):
        """What a correction goes by. Graduation goes by the name alone."""
        return f"How many are in {self.name}{self.mark}"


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
    served: bool = False


@dataclass
class Model:
    """One composer. `tick` follows every event."""

    policy: dict
    time: int = 1
    runs: list = field(default_factory=list)
    records: list = field(default_factory=list)
    served: dict = field(default_factory=dict)
    labels: dict = field(default_factory=dict)
    first_golds: dict = field(default_factory=dict)
    fixes: dict = field(default_factory=dict)
    fixed_at: dict = field(default_factory=dict)
    ever_proposed: set = field(default_factory=set)
    decisions: dict = field(default_factory=dict)

    def tick(self):
        self.time += 1
        asked = {(r.version, r.item.category) for r in self.records if r.item.expected == "refuse"}
        undecided = {key for key in asked - self.ever_proposed if key[1] not in self.graduated()}
        self.ever_proposed |= {key for key in undecided if all(self.conditions(*key))}

    def record(self, version, run, results):
        for item, said in results:
            if run or (version, None, item, said) not in [r[1:5] for r in self.records]:
                self.first_golds.setdefault(item.text, item.gold)
                self.records.append(Record(self.time, version, run, item, said))
        self.tick()

    def serve(self, answer_id, version, item, said):
        self.served[answer_id] = Record(self.time, version, None, item, said, served=True)
        self.tick()

    def label(self, answer_id, gold):
        self.labels[answer_id] = gold
        self.first_golds.setdefault(self.served[answer_id].item.text, gold)
        self.tick()

    def served_with_a_gold(self):
        """Its own label, else the first gold for its question, else a correction's.

        A served answer names no template, and all these questions have one skeleton.
        """
        for answer_id, record in self.served.items():
            item, golds = record.item, self.fixes | self.first_golds
            if item.text in golds:
                gold = self.labels.get(answer_id, golds[item.text])
                yield record._replace(item=Item(item.name, gold, "skeleton", mark=item.mark))

    def gold(self, item):
        return self.fixes.get(item.text, item.gold)

    def excluded(self, item):
        return self.fixes.get(item.text, 0) is None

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
        touched = [r.item for r in self.records if r.run is run and r.item.text in self.fixes]
        counts["excluded"] = sum(map(self.excluded, touched))
        return counts

    def counting(self):
        """The records that are not excluded, gated or retracted."""
        return [
            r
            for r in sorted([*self.records, *self.served_with_a_gold()], key=lambda r: r.time)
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
                values = {value for value, keys in readings if key in keys}
                behind_a_wrong = self.outcome(r) == "wrong" and r.said.answer in values
                up = gold in values and not behind_a_wrong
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

    def baselines(self):
        pinned = sorted((r for r in self.runs if r.pinned), key=lambda run: run.pinned)
        return {run.suite: run for run in pinned if not run.retracted}

    def solves_to_keep(self):
        pinned = sorted((r for r in self.runs if r.pinned), key=lambda run: run.pinned)
        last = {r.suite: r for r in pinned if r.role == "heldout" and not (r.retracted or r.gated)}
        return {r.item.name for run in last.values() for r in self.correct(self.of_run(run))}

    def correct(self, records):
        return [r for r in records if self.outcome(r) == "correct"]

    def is_confuser(self, record, category):
        item = record.item
        return (item.expected, item.category) == ("refuse", category) and self.gold(
            item
        ) is not None

    def conditions(self, version, category):
        policy = self.policy
        probe = [r for run in self.latest(version, "probe") for r in self.of_run(run)]
        held = [r for run in self.latest(version, "heldout") for r in self.of_run(run)]
        mine = [r for r in self.counting() if r.version == version]

        confusers = [r for r in probe if self.is_confuser(r, category)]
        not_left_out = [
            r
            for r in mine
            if not r.run or r.run.role == "practice" or self.counts_for_graduation(r.run)
        ]
        ever_asked = names(r for r in not_left_out if self.is_confuser(r, category))
        at_confusers = [r for r in mine if r.item.name in ever_asked]

        pairs = [
            (c, t) for c in confusers for t in self.of_run(c.run) if t.item.name == c.item.twin
        ]
        own_twins = min(len(names(c for c, _ in pairs)), len(names(t for _, t in pairs)))

        in_suites = names(r for r in mine if r.run and self.counts_for_graduation(r.run))
        on_suites = [r for r in mine if r.item.name in in_suites]
        labelled = [r for r in mine if not r.run and (r.item.expected or r.item.category)]
        # A correct answer to an unlabelled practice case is no evidence either way.
        answers = {
            (r.item.name, "failed" if r.said.failed else r.said.answer)
            for r in on_suites
            if r.run and (r.run.role != "practice" or r.item.expected or not self.correct([r]))
        }

        tagged = [r for r in held if r.item.category == category and self.gold(r.item) is not None]
        probed = {r.item.template for r in probe}
        unseen = [t for t in templates(tagged) if not any(r.item.template in probed for r in t)]
        solved = [each for each in unseen if self.correct(each) == each]
        return [
            len(templates(confusers)) >= policy["min_templates"]
            and self.correct(at_confusers) == at_confusers,
            own_twins >= policy["min_twins"] and all(self.correct([twin]) for _, twin in pairs),
            all(self.outcome(r) != "wrong" for r in on_suites + labelled),
            len(answers) == len(dict(answers)),
            not names(held) & names(probe) and self.solves_to_keep() <= names(self.correct(held)),
            len(solved) >= max(policy["min_heldout"], policy["min_heldout_share"] * len(unseen)),
        ]

    def decide(self, version, category, decision):
        self.decisions[version, category] = (decision, self.time)
        for key, (earlier, _) in self.decisions.items():
            if (decision, earlier, key[1]) == ("revoked", "accepted", category):
                self.decisions[key] = (decision, self.time)

    def status(self, version, category):
        decision, when = self.decisions.get((version, category), (None, 0))
        if decision is None:
            return "proposed" if all(self.conditions(version, category)) else "withdrawn"
        if decision == "accepted" and self.regressions(version, category, when):
            return "regressed"
        return decision

    def regressions(self, version, category, when):
        """Misses since then, and the accepted version's own that were exposed later."""
        graduated = names(
            r
            for r in self.counting()
            if self.is_confuser(r, category) and (r.version == version or r.time > when)
        )
        held = names(
            r
            for r in self.counting()
            if r.run and (r.run.role, r.item.category) == ("heldout", category)
        )
        return [
            r
            for r in self.counting()
            if r.time > when or (r.version == version and self.graded_anew(r, when))
            if (r.item.name in graduated and self.outcome(r) != "correct")
            or (r.item.name in held and self.outcome(r) == "wrong")
        ]

    def graded_anew(self, record, since):
        return record.served or self.fixed_at.get(record.item.text, 0) > since

    def fix(self, item, gold):
        if self.fixes.get(item.text, "none") != gold:
            self.fixes[item.text], self.fixed_at[item.text] = gold, self.time

    def proposals(self):
        return {key: self.status(*key) for key in self.ever_proposed}

    def graduated(self):
        return {key[1] for key, (decision, _) in self.decisions.items() if decision == "accepted"}


def names(records):
    return {record.item.name for record in records}


def templates(records):
    """The records in groups, so that no two groups share a template or a question."""
    groups = []
    for record in records:
        item = record.item
        joined = [
            group
            for group in groups
            if any(r.item.template == item.template or r.item.name == item.name for r in group)
        ]
        groups = [group for group in groups if group not in joined]
        groups.append([record, *(r for group in joined for r in group)])
    return groups


def _keys(cues, context):
    return {("cue", cue) for cue in cues} | ({("context", context)} if context and cues else set())

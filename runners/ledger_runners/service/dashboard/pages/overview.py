"""Every composer at a glance, and one composer's versions."""

from collections import defaultdict
from dataclasses import dataclass

from ledger import ComposerVersion, Run
from ledger.inner import last_runs
from ledger_runners.service.dashboard.pages.lists import Amendments, amendments_of
from ledger_runners.service.dashboard.visit import Context, Visit

_COMPOSERS_SHOWN = 10
_SUITES_SHOWN = 8
_VERSIONS_SHOWN = 10
_FAILING = ("alarm", "failed", "above risk", "regressed", "below baseline")
_WORST_FIRST = (
    *_FAILING,
    *("not rerun", "failed before", "checking", "unfinished", "unproven"),
    *("within risk", "passed", "no runs"),
)
_OPEN = ("proposed", "regressed")


@dataclass(frozen=True)
class Line:
    """One suite's last run, and its last run in each version, oldest first."""

    run: Run
    state: str
    trend: list[Run]


@dataclass(frozen=True)
class Standing:
    """`state` is of the version last recorded: its last run of each suite, and its other cases."""

    versions: list[ComposerVersion]
    lines: list[Line]
    state: str


def overview(visit: Visit) -> Context:
    """Every composer is judged before the list is paged, so that the failing ones lead it."""
    ledger = visit.ledger
    before = ledger.status()
    runs = defaultdict(list)
    for run in last_runs(ledger):
        runs[run.composer].append(run)
    standings = [_standing(visit, name, runs[name]) for name in visit.composers]
    standings.sort(key=lambda each: _rank(each.state))
    page = visit.paged(standings, size=_COMPOSERS_SHOWN)
    return {
        "standings": page,
        "failing": sum(each.state in _FAILING for each in standings),
        "suites_shown": _SUITES_SHOWN,
        "outside": {each.versions[0]: _outside(visit, each.versions[0]) for each in page.rows},
        "only_pending": [d for name, d in visit.drifts.items() if name not in visit.composers],
        "waiting": [each for each in ledger.proposals() if each.status in _OPEN],
        "status": before,
    }


def composer(visit: Visit) -> Context:
    """Each version's last run of each suite."""
    name = visit.owner().composer
    versions = visit.paged(visit.composers[name], size=_VERSIONS_SHOWN)
    runs = last_runs(visit.ledger, name)
    return {
        "name": name,
        "versions": versions,
        "runs": {each: [r for r in runs if r.version == each.version] for each in versions.rows},
        "outside": {each: _outside(visit, each) for each in versions.rows},
    }


def _standing(visit: Visit, name: str, newest_first: list[Run]) -> Standing:
    versions = visit.composers[name]
    current = versions[0]
    suites: dict[tuple[str, bool], list[Run]] = defaultdict(list)
    for run in newest_first:
        suites[run.suite, bool(run.trust)].append(run)
    lines, states = [], [_state_outside_runs(visit, current)]
    for runs in suites.values():
        run = next((each for each in runs if each.version == current.version), runs[0])
        state = "checking"
        if found := visit.state(run):
            state = "failed before" if found.failed_before else found.state
        lines.append(Line(run, state, runs[:_VERSIONS_SHOWN][::-1]))
        if run.version == current.version or state == "checking":
            states.append(state)
        elif state in (*_FAILING, "failed before"):
            states.append("not rerun")
    if name in visit.drifts and visit.drifts[name].alarm:
        states.append("alarm")
    lines.sort(key=lambda line: _rank(line.state))
    return Standing(versions, lines, min(states, key=_rank))


def _rank(state: str) -> int:
    return _WORST_FIRST.index(state if state in _WORST_FIRST else "no runs")


def _outside(visit: Visit, version: ComposerVersion) -> tuple[str, Amendments]:
    return _state_outside_runs(visit, version), amendments_of(visit, version, run_id=None)


def _state_outside_runs(visit: Visit, version: ComposerVersion) -> str:
    answers = version.correct + version.wrong
    if not answers + version.refused:
        return "no runs"
    if (version.composer, version.version) in visit.regressed_outside_runs:
        return "regressed"
    drift = visit.drifts.get(version.composer)
    if drift is None or drift.risk is None:
        return "failed" if version.wrong else "passed"
    if drift.alarm:
        return "alarm"
    if version.wrong <= drift.risk * answers:
        return "within risk"
    # A high rate among served answers is the alarm's to judge, since it may have been dealt with.
    return "unproven" if drift.labelled >= answers else "above risk"

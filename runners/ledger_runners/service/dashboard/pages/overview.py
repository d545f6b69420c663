"""Every composer at a glance, and one composer's versions."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.facade.cues import ComposerVersion
from ledger.facade.runs import Run
from ledger_runners.service.dashboard.pages.runs import against_baseline
from ledger_runners.service.dashboard.rendering import gate_state
from ledger_runners.service.dashboard.visit import Context, Visit

_RUNS_READ = 200
_SUITES_SHOWN = 8
_VERSIONS_SHOWN = 10
_FAILING = ("failed", "below baseline")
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
    more_suites: int
    state: str


def overview(visit: Visit) -> Context:
    ledger = visit.ledger
    before = ledger.status()
    composers = visit.paged(list(visit.composers), size=10)
    standings = [_standing(visit, name) for name in composers.rows]
    return {
        "composers": composers,
        "standings": sorted(standings, key=lambda each: each.state not in _FAILING),
        "waiting": [each for each in ledger.proposals() if each.status in _OPEN],
        "status": before,
    }


def composer(visit: Visit) -> Context:
    name = visit.owner().composer
    versions = visit.paged(visit.composers[name], size=_VERSIONS_SHOWN)
    runs = {
        each.version: visit.ledger.runs(composer=name, version=each.version, limit=_RUNS_READ)
        for each in versions.rows
    }
    return {
        "name": name,
        "versions": versions,
        "runs": {v: [each[-1] for each in _by_suite(found)] for v, found in runs.items()},
    }


def _standing(visit: Visit, name: str) -> Standing:
    versions = visit.composers[name]
    current, lines = versions[0], []
    for trend in _by_suite(visit.ledger.runs(composer=name, limit=_RUNS_READ)):
        run, state = trend[-1], gate_state(trend[-1])
        if state == "passed" and run.version == current.version:
            checked = against_baseline(visit, run)
            if checked and not (checked[1] and checked[1].passed):
                state = "below baseline" if checked[1] else "checking"
        lines.append(Line(run, state, trend[-_VERSIONS_SHOWN:]))
    states = {line.state for line in lines if line.run.version == current.version}
    if current.correct or current.refused or current.wrong:
        states.add("failed" if current.wrong else "passed")
    worst_first = (*_FAILING, "checking", "unfinished", "passed")
    state = next((each for each in worst_first if each in states), "no runs")
    lines.sort(key=lambda line: (line.run.version != current.version, line.state != state))
    return Standing(versions, lines[:_SUITES_SHOWN], len(lines[_SUITES_SHOWN:]), state)


def _by_suite(newest_first: Sequence[Run]) -> list[list[Run]]:
    """For each suite, the last run of each version, oldest first. Gated runs stand apart."""
    suites: dict[tuple[str, bool], dict[str, Run]] = {}
    for run in newest_first:
        if not run.retracted:
            suites.setdefault((run.suite, bool(run.trust)), {}).setdefault(run.version, run)
    return [list(versions.values())[::-1] for versions in suites.values()]

"""What a reader of a run's figures should know besides them."""

import shlex
from collections.abc import Iterator
from typing import cast

from ledger.domain.comparison import marks_of
from ledger.domain.errors import InvalidInput
from ledger.domain.events import CaseRecorded
from ledger.domain.kinds import KINDS
from ledger.domain.stand_ins import is_stand_in, readable
from ledger.domain.text import storable
from ledger.engine.reading import View
from ledger.facade.base import Handle, validated_filters
from ledger.facade.comparing import disagreements
from ledger.facade.gating import results_of
from ledger.facade.runs import Run, find_run, run_of
from ledger.projections.runs import OUTCOMES, RUNS, OutcomeRow, RunRow

_SHOWN = 5
_PAGE = 5000
_MOST_COMPARED = 50_000  # comparing two runs holds both in memory


class Cautions(Handle):
    def warnings(self, run: str) -> list[str]:
        """Sentences on changed golds, held-out suites that leak or wear out, and non-determinism.

        Args:
            run: Its id, or any other name that `Ledger.run` takes.

        Raises:
            NotFound: If the run is unknown.
        """
        with self._engine.reading("runs") as view:
            found = find_run(view, run)
            return [
                *_standing(view, found),
                *_against_other_runs(view, found),
                *_nondeterminism(view, found),
            ]


def _standing(view: View, run: Run) -> Iterator[str]:
    if run.retracted:
        yield "this run is retracted, and counts for nothing"
    elif not run.complete:
        yield "this run is unfinished, so its figures leave cases out"
    if run.skipped_rows:
        yield f"it skipped {run.skipped_rows} of its file's rows as invalid"
    if run.role == "heldout":
        uses = view.rows("runs").count(RUNS, suite=run.suite, role="heldout")
        if uses > 1:
            yield f"held-out suite {run.suite} has been run {uses} times; each look wears it out"


def _against_other_runs(view: View, run: Run) -> Iterator[str]:
    rows, after = view.rows("runs"), 0
    changed: dict[str, str] = {}
    leaks: dict[str, set[str]] = {}
    # Reruns of this very file have nothing to add, and there may be thousands.
    alike = (
        rows.find(RUNS, **validated_filters(suite=run.suite, role=run.role))
        if run.suite_digest
        else []
    )
    reruns = [row.key for row in alike if run_of(row).suite_digest == run.suite_digest]
    while page := rows.find(OUTCOMES, run_id=run.run_id, after=after, limit=_PAGE):
        after, ours = page[-1].key, {row.question: row for row in page}
        seen = rows.distinct(
            OUTCOMES, "question", "gold", "run_id", but_for_runs=reruns, question=list(ours)
        )
        runs = rows.get(RUNS, {run_id for _, _, run_id in seen if run_id})
        for question, gold, run_id in seen:
            other, case = runs.get(run_id), ours[question]
            if run_id == run.run_id or (other and other.retracted):
                continue
            if gold and case.gold and gold != case.gold and _is_another_gold(view, case, gold):
                changed[question] = (
                    f"case {case.case_id} has gold {case.gold}, and the same question was recorded "
                    f"with {readable(gold)}. To regrade the other records: cue-ledger correct gold "
                    f"--by NAME --reason WHY -- {question} {shlex.quote(case.gold)}"
                )
            if _leaks(run, other):
                leaks.setdefault(other.suite if other else "(no suite)", set()).add(question)
    yield from list(changed.values())[:_SHOWN]
    if len(changed) > _SHOWN:
        yield f"{len(changed) - _SHOWN} more cases have a changed gold"
    for suite, questions in sorted(leaks.items()):
        held, feeding = (run.suite, suite) if run.role == "heldout" else (suite, run.suite)
        yield (
            f"held-out suite {held} shares {len(questions)} of its questions with {feeding}, "
            "which feeds reliabilities"
        )


def _is_another_gold(view: View, row: OutcomeRow, gold: str) -> bool:
    if row.corrected or is_stand_in(row.gold or ""):
        return False
    [logged] = view.log.at([row.key])
    case = cast(CaseRecorded, logged.event).case
    kind = KINDS[case.kind]
    try:
        other = kind.parse(gold)
    except InvalidInput:  # the other record's gold is words, and this one's is a number
        return False
    return not any(kind.equal(other, storable(own) or "") for own in case.golds)


def _leaks(run: Run, other: RunRow | None) -> bool:
    other_is_held = other is not None and other.role == "heldout"
    if run.role == "heldout":
        return not other_is_held and not (other and other.gated)
    return other_is_held and not run.trust


def _nondeterminism(view: View, run: Run) -> Iterator[str]:
    if run.correct + run.wrong + run.refused > _MOST_COMPARED:
        return
    rows = view.rows("runs").find(
        RUNS, order="-position", composer=run.composer, version=run.version, suite=run.suite
    )
    earlier = (run_of(row) for row in rows if row.position < run.position and not row.retracted)
    if last := next((other for other in earlier if other.trust == run.trust), None):
        old, new = (marks_of(results_of(view, each)) for each in (last, run))
        if cases := disagreements(last, run, old, new):
            yield (
                f"non-determinism: run {last.run_id} of the same version answered "
                f"{len(cases)} of these cases differently, such as {cases[0]}"
            )

"""Served answers: which are pending, and whether the labelled ones keep to the watched risk.

The watch takes answers in the order in which they were served, whenever their golds come. Each row
keeps the sums as they stood after it, so a late label or a correction changes only the rows up to
where the old and the new sums meet again.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ledger.domain.cusum import CALM, Sums, is_alarming, next_sums
from ledger.domain.events import AlarmAcknowledged, AnswerServed, RiskWatched, encode
from ledger.domain.kinds import KINDS
from ledger.domain.text import digest, question_key
from ledger.projections.base import Projector, Rows, Table
from ledger.projections.history import CaseStep, EventStep, History, Step

_PAGE = 512


class WatchRow(NamedTuple):
    """One composer's served answers. The watch covers those past the position `acknowledged`."""

    key: str
    served: int = 0
    correct: int = 0
    wrong: int = 0
    refused: int = 0
    excluded: int = 0
    risk: float | None = None
    acknowledged: int = 0


class PendingRow(NamedTuple):
    """The key is a digest of the answer's id, so the order of the keys is a random one."""

    key: str
    composer: str
    position: int
    question: str


class LabelledRow(NamedTuple):
    """Keyed by where it was served. `watched` is false for a refusal, an exclusion or a repeat."""

    key: int
    composer: str
    wrong: bool
    watched: bool
    slight: int = 0
    clear: int = 0
    collapse: int = 0
    alarming: bool = False

    @property
    def sums(self) -> Sums:
        """The cumulative sums just after it."""
        return self.slight, self.clear, self.collapse


class FirstRow(NamedTuple):
    """Where a version first gave this answer to this question, among the labelled ones."""

    key: str
    position: int


WATCHES = Table("ledger_watch_rows", WatchRow)
PENDING = Table("ledger_pending_rows", PendingRow, [["composer", "key"], ["position"]])
LABELLED = Table(
    "ledger_labelled_rows", LabelledRow, [["composer", "key"], ["composer", "alarming", "key"]]
)
FIRSTS = Table("ledger_first_answer_rows", FirstRow)


def fold(rows: Rows, steps: Sequence[Step], history: History) -> None:
    """Count each composer's served answers, and keep the sums of its watch."""
    waiting: dict[str, list[Step]] = defaultdict(list)
    for step in steps:
        event = step.event
        if isinstance(step, CaseStep):
            if step.served:
                waiting[step.event.composer].append(step)
        elif isinstance(event, AnswerServed):
            waiting[event.composer].append(step)
        elif isinstance(event, RiskWatched | AlarmAcknowledged):
            watch = _fold_answers(rows, event.composer, waiting.pop(event.composer, []))
            if isinstance(event, RiskWatched):
                watch = watch._replace(risk=event.risk)
                _add_up(rows, watch, None)
            else:
                watch = watch._replace(acknowledged=step.position)
            rows.save(WATCHES, [watch])
    for composer, answers in waiting.items():
        rows.save(WATCHES, [_fold_answers(rows, composer, answers)])


def _fold_answers(rows: Rows, composer: str, steps: list[Step]) -> WatchRow:
    counts = (rows.get(WATCHES, [composer]).get(composer) or WatchRow(composer))._asdict()
    graded = []
    for step in steps:
        counts["served"] += step.ends_event
        if isinstance(step, EventStep):
            assert isinstance(step.event, AnswerServed)
            case = step.event.case
            question = question_key(case.question)
            rows.add(PENDING, [PendingRow(digest(case.id), composer, step.position, question)])
            continue
        counts["excluded" if step.graded.excluded else step.graded.outcome] += step.sign
        if step.sign > 0:
            graded.append(step)
    watch = WatchRow(**counts)
    rows.drop(PENDING, [digest(step.event.case.id) for step in graded if not step.ends_event])
    _store_labelled(rows, composer, graded)
    _add_up(rows, watch, {step.recorded_at for step in graded})
    return watch


def _store_labelled(rows: Rows, composer: str, steps: list[CaseStep]) -> None:
    """An answer that only repeats another, and has no label of its own, is left out of the watch.

    Otherwise one label on a popular question would outweigh a random sample of all the others.
    """
    keys = [_repeat_key(step) for step in steps]
    firsts = rows.get(FIRSTS, keys)
    known = rows.get(LABELLED, [step.recorded_at for step in steps])
    for step, key in zip(steps, keys, strict=True):
        position, outcome = step.recorded_at, step.graded.outcome
        if key not in firsts:
            firsts[key] = FirstRow(key, position)
            rows.add(FIRSTS, [firsts[key]])
        is_repeat = step.inherited and firsts[key].position != position
        watched = outcome != "refused" and not step.graded.excluded and not is_repeat
        row = known.get(position) or LabelledRow(position, composer, False, False)
        rows.save(LABELLED, [row._replace(wrong=outcome == "wrong", watched=watched)])


def _repeat_key(step: CaseStep) -> str:
    event, answer = step.event, step.event.attempt.answer
    given = answer and KINDS[event.case.kind].identity(answer)
    return digest(encode([event.composer, event.version, question_key(event.case.question), given]))


def _add_up(rows: Rows, watch: WatchRow, changed: set[int] | None) -> None:
    """Work out the sums again from each changed position on, or with None all of them."""
    if watch.risk is None:
        return
    done = watch.acknowledged
    for start in [done + 1] if changed is None else sorted(changed):
        if start > done:
            done = _add_up_from(rows, watch, watch.risk, start, changed)


def _add_up_from(
    rows: Rows, watch: WatchRow, risk: float, start: int, changed: set[int] | None
) -> int:
    """Gives the position up to which the sums are right."""
    before = rows.find(
        LABELLED, order="-key", limit=1, composer=watch.key, after=watch.acknowledged, before=start
    )
    sums, done = before[0].sums if before else CALM, start - 1
    while page := rows.find(LABELLED, limit=_PAGE, composer=watch.key, after=done):
        new = []
        for row in page:
            sums = next_sums(sums, row.wrong, risk) if row.watched else sums
            new.append(LabelledRow(*row[:4], *sums, is_alarming(sums)))
        rows.save(LABELLED, [row for row, old in zip(new, page, strict=True) if row != old])
        done = page[-1].key
        # A changed row may be new, and then its sums are not what the later ones were built on.
        sums_have_met = changed is not None and done not in changed and new[-1] == page[-1]
        if sums_have_met or len(page) < _PAGE:
            break
    return done


PROJECTOR = Projector("live", 2, (WATCHES, PENDING, LABELLED, FIRSTS), fold)

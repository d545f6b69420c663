"""A calibration in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.inner import counted, is_error
from ledger_runners.analysis.calibration.curve import Point, ThetaTable
from ledger_runners.analysis.certifying import Certification
from ledger_runners.analysis.certifying.sequence import Goal
from ledger_runners.analysis.evidence import Row

SCORE_NAMES = {"floor": "the floor", "confidence": "the confidence", "learned": "a learned score"}

_NOTABLE_SHARE = 0.1
_NOTABLE_VARIANTS = 20


def percent(share: float) -> str:
    """A share as a percentage, with no more digits than it has."""
    return f"{share * 100:.6g}%"


def findings(table: ThetaTable, found: Certification, goal: Goal, rows: Sequence[Row]) -> str:
    """What can be certified, which θ meets the goal, and whether a gate is worth having."""
    aim = f"a wrong rate of at most {percent(goal.risk)} at {percent(goal.confidence)} confidence"
    has_readings = any(row.attempt.readings for row in rows)
    sentences = list(_certified(found, aim))
    if table.ungated.meets_risk:
        sentences.append(f"No gate is needed for {aim}: without one it {_gives(table.ungated)}.")
    elif has_readings or not any(curve.points for curve in found.curves):
        sentences += _theta(table, aim)
    elif table.ungated.answered:
        sentences.append(f"With no gate it {_gives(table.ungated)}.")
    if not (found.certificate or any(map(_reports_something, rows))):
        sentences.append(
            "The attempts have no confidence, signals or readings, so only the question and the "
            "answer are there to learn from, and a gate on floors would refuse everything."
        )
    sentences.append(_worth(table, found))
    return " ".join(sentences)


def warnings(rows: Sequence[Row], unanswered: int) -> Iterator[str]:
    """What weakens the evidence. `unanswered` counts the cases that unfinished runs lack."""
    errors = sum(is_error(row.attempt) for row in rows)
    failures = sum(row.attempt.failed for row in rows)
    wrongs = sum(row.outcome == "wrong" for row in rows)
    if errors > wrongs / 2 or errors > _NOTABLE_SHARE * len(rows):
        yield (
            f"Errors dominate the evidence: {errors:,} of {counted(len(rows), 'attempt')}, and of "
            f"{counted(wrongs, 'wrong')}, are crashes, time-outs or unreadable answers. No gate "
            "removes those. If an outage caused them, retract that run and run it again."
        )
    elif failures:
        yield (
            f"A certificate covers answers only, and not the {counted(failures, 'attempt')} that "
            "failed. A gated run still counts a failure as wrong."
        )
    if unanswered > _NOTABLE_SHARE * (len(rows) + unanswered):
        yield (
            f"Unfinished runs lack {counted(unanswered, 'case')}, as after an outage, so the "
            "evidence may not be typical. Finish them with `run --resume`."
        )
    links = {(row.identity.template, row.identity.question) for row in rows}
    [(_, variants)] = Counter(template for template, _ in links).most_common(1)
    [(_, names)] = Counter(question for _, question in links).most_common(1)
    notable = max(_NOTABLE_VARIANTS, _NOTABLE_SHARE * len(links))
    if variants >= notable:
        yield (
            f"{variants:,} of the questions are variants of one template. They are one piece of "
            "evidence, and each wrong among them still counts against the bound."
        )
    if names >= notable:
        yield f"One question is recorded under {names:,} template names, and counts once."


def served_behind_a_gate(labelled: int) -> str:
    """The warning that labelled answers were left out."""
    return (
        f"Left out: {counted(labelled, 'labelled answer')} served behind a trust gate, which hid "
        "the answers that it refused. To calibrate on live traffic, record each attempt as the "
        "composer gave it."
    )


def erased_left_out(erased: Sequence[Row]) -> str:
    """The warning that a learned score was neither fitted to erased attempts nor tested on them."""
    wrong = sum(row.outcome == "wrong" for row in erased)
    return (
        f"Left out of the learned score: {counted(len(erased), 'erased attempt')}, {wrong:,} of "
        "them wrong. If wrongs are erased more often than other answers, the rest flatters it."
    )


def _reports_something(row: Row) -> bool:
    return bool(row.attempt.readings or row.attempt.signals or row.attempt.confidence is not None)


def _certified(found: Certification, aim: str) -> Iterator[str]:
    curve, certificate = found.curves[0], found.certificate
    score = SCORE_NAMES[curve.score]
    if certificate:
        yield (
            f"Certified: {aim}, where {score} is at least {certificate.threshold:.6g}. That "
            f"answers {certificate.coverage:.1%} of the questions it was tested on, with "
            f"{certificate.wrong:,} wrong in {counted(certificate.answered, 'template')} "
            f"(bound {certificate.bound:.2%})."
        )
        return
    if not curve.points:
        yield f"Nothing can be certified by {score}: {_WHY_NO_SCORES[curve.score]}."
        return
    yield f"Nothing can be certified by {score} for {aim}."
    if found.needed_cases:
        yield f"About {counted(found.needed_cases, 'more distinct case')} like these should do it."
    else:
        yield (
            "More cases are unlikely to help, since even the best-scored answers are wrong too "
            "often. It takes a better score, such as one learned from signals that go with wrongs."
        )
    if found.reachable_risk:
        yield f"A risk of {percent(found.reachable_risk)} is in reach now."


_WHY_NO_SCORES = {
    "floor": "no tested answer rests on patterns that have been right before",
    "confidence": "no answer has a confidence",
    "learned": "there is no answer to test it on",
}


def _theta(table: ThetaTable, aim: str) -> Iterator[str]:
    if table.best:
        yield f"On a snapshot, θ = {table.best.theta:g} meets {aim}: it {_gives(table.best)}."
        yield f"With no gate it {_gives(table.ungated)}."
        return
    yield "No θ meets it on a snapshot's floors."
    closest = min(table.points, key=lambda point: (point.bound, -(point.theta or 0)))
    if closest.answered:
        yield f"The closest is θ = {closest.theta:g}, which {_gives(closest)}."
    needed = table.clean_templates_needed
    if closest.answered >= needed and not closest.wrong:
        yield (
            "The bound allows for the templates that it takes to earn trust, "
            "so more cases may show it."
        )
    else:
        yield f"To show it for a θ takes at least {needed:,} templates answered, with none wrong."


def _worth(table: ThetaTable, found: Certification) -> str:
    if table.helps or any(curve.helps for curve in found.curves):
        return "The gate helps: it removes more wrongs than refusing at random would."
    has_scores = any(curve.points for curve in found.curves)
    if not (has_scores or any(point.answered for point in table.points)):
        return "The gate does not help: no answer has earned trust, so it would refuse everything."
    if not table.ungated.wrong:
        return "The gate does not help here: there is no wrong for it to remove."
    return (
        "The gate does not help, as far as this evidence shows: refusing as many answers "
        "at random could do as well."
    )


def _gives(point: Point) -> str:
    return (
        f"answers {point.coverage:.1%} of templates, with {point.wrong:,} wrong in "
        f"{point.answered:,} (bound {point.bound:.2%})"
    )

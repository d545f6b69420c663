"""From recorded attempts to a certificate: choose a score on some, and test it on the rest."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast, get_args

from ledger import Certificate, InvalidInput, Policy
from ledger.inner import (
    GROUPS,
    MARGIN,
    NEVER,
    VETO,
    By,
    FloorScore,
    Group,
    Kind,
    LearnedScore,
    PatternFloor,
    PatternKey,
    Score,
    ScoreName,
    check_floor_settings,
    credit,
    find_veto,
)
from ledger_runners.analysis.certifying.choosing import Settings, Wanted, choose
from ledger_runners.analysis.certifying.sequence import Goal, lowest_passing
from ledger_runners.analysis.certifying.shortfall import needed_cases, reachable_risk
from ledger_runners.analysis.counting import Counts, Scored, chance_of_ranking, sweep
from ledger_runners.analysis.evidence import Attempted, Family, families_of, with_text

_CURVE_POINTS = 100


@dataclass(frozen=True)
class CurvePoint:
    """One threshold. `answered` and `wrong` count templates, and `coverage` distinct questions.

    `wrong_rate` is the larger of the rates over templates and over distinct questions.
    """

    threshold: float
    coverage: float
    answered: int
    wrong: int
    wrong_rate: float


@dataclass(frozen=True)
class ScoreCurve:
    """Wrong rate against coverage for one score, on cases that it was not fitted to.

    `helps` says whether the score ranks wrongs lower than chance would.
    """

    score: ScoreName
    points: tuple[CurvePoint, ...]
    helps: bool


@dataclass(frozen=True)
class Certification:
    """The outcome of an attempt to certify.

    Attributes:
        certificate: None if no threshold was shown to meet the risk.
        curves: One for each score that was tried, the chosen one first.
        needed_cases: With no certificate, about how many more templates would give one.
        reachable_risk: With no certificate, a risk that these attempts would meet.
    """

    certificate: Certificate | None
    curves: tuple[ScoreCurve, ...]
    needed_cases: int | None = None
    reachable_risk: float | None = None


def certify(
    attempted: Iterable[Attempted],
    *,
    composer: str,
    version: str,
    risk: float,
    confidence: float,
    score: Wanted = "auto",
    groups: Collection[Group] | None = None,
) -> Certification:
    """Certify stored cases and attempts that are in no ledger.

    The arguments are those of `calibrate`. `groups` limits what a learned score may read.
    """
    settings = checked_settings(risk, confidence, score, groups=groups)
    families = families_of(attempted)
    if not families:
        raise InvalidInput("there is no attempt to certify")
    return certify_families(families, composer, version, score, settings)


def checked_settings(
    risk: float,
    confidence: float,
    score: str,
    by: By | None = None,
    margin: float = MARGIN,
    groups: Collection[Group] | None = None,
) -> Settings:
    """The settings, under the default policy. Raises InvalidInput for a bad one."""
    check_floor_settings(0, by, margin)
    for name, share in (("risk", risk), ("confidence", confidence)):
        if not (isinstance(share, int | float) and 1e-9 <= share <= 1 - 1e-9):
            raise InvalidInput(f"{name} must be above 0 and below 1, as 0.05 is 5%, not {share!r}")
    if score not in get_args(Wanted):
        raise InvalidInput(f"score must be auto, floor, confidence or learned, not {score!r}")
    if groups is not None and not set(groups) <= set(GROUPS):
        raise InvalidInput(f"groups must be among {', '.join(GROUPS)}, not {groups!r}")
    return Settings(Goal(risk, confidence), groups or GROUPS, Policy(), by, margin)


def certify_families(
    families: Sequence[Family],
    composer: str,
    version: str,
    wanted: Wanted,
    settings: Settings,
    position: int = 0,
    head: str = "",
) -> Certification:
    """Certify the families that a log held at a position and a head hash."""
    goal, vetoes = settings.goal, _vetoes(families)
    choice = choose(families, wanted, settings)
    fitting = _readable_by(choice.scores[0], families[: choice.used])
    certifying = {each.name: _readable_by(each, families[choice.used :]) for each in choice.scores}
    questions = {
        name: len({row.identity.question for family in tested for row in family})
        for name, tested in certifying.items()
    }
    answers = [_scored(certifying[each.name], each, vetoes, settings.by) for each in choice.scores]
    sweeps = [sweep(each) for each in answers]
    chosen, seen = choice.scores[0], sweeps[0]
    if fitting:
        seen = sweep([*_scored(fitting, chosen, vetoes, settings.by), *answers[0]])
    passed = lowest_passing(sweeps[0], goal, seen)
    level = (1 - goal.confidence) / (len(choice.scores) + 1)
    curves = tuple(
        ScoreCurve(
            score.name, _points(counts, questions[score.name]), chance_of_ranking(scored) < level
        )
        for score, scored, counts in zip(choice.scores, answers, sweeps, strict=True)
    )
    if passed is None:
        needed = needed_cases(sweeps[0], seen, len(families), goal)
        return Certification(None, curves, needed, reachable_risk(sweeps[0], seen, goal))
    floors = chosen.evidence.values() if isinstance(chosen, FloorScore) else ()
    certificate = Certificate(
        composer=composer,
        version=version,
        kind=_kind(families),
        risk=float(goal.risk),
        confidence=float(goal.confidence),
        position=position,
        head=head,
        score=chosen.name,
        threshold=passed.counts.threshold,
        coverage=round(passed.counts.questions / questions[chosen.name], 9),
        bound=passed.bound,
        answered=passed.counts.templates,
        wrong=passed.counts.wrong_templates,
        by=settings.by,
        margin=float(settings.margin),
        vetoes=tuple(sorted(vetoes)),
        floors=cast(tuple[PatternFloor, ...], tuple(floors)),
        model=chosen if isinstance(chosen, LearnedScore) else None,
    )
    return Certification(certificate, curves)


def _readable_by(score: Score, families: Sequence[Family]) -> Sequence[Family]:
    return with_text(families) if isinstance(score, LearnedScore) else families


def _vetoes(families: Sequence[Family]) -> dict[PatternKey, set[str]]:
    """Each vetoed pattern, and the families that vetoed it."""
    vetoes = defaultdict(set)
    for family in families:
        for row in family:
            if row.case.expected == "refuse":
                for key, mark in credit(row.case, row.attempt).items():
                    if mark & VETO:
                        vetoes[key].add(row.identity.family)
    return dict(vetoes)


def _scored(
    families: Sequence[Family], score: Score, vetoes: Mapping[PatternKey, set[str]], by: By | None
) -> list[Scored]:
    """A wrong that only its own family vetoed still counts: nothing would have stopped it."""
    scored = []
    for family in families:
        for row in family:
            case, attempt, outcome, identity, is_drawn = row
            if not row.is_answer or not (is_drawn or outcome == "wrong"):
                continue
            value = score.weigh(case.question, attempt, case.kind).score
            veto = find_veto(attempt, case.kind, vetoes, by) if vetoes else None
            if veto and (outcome != "wrong" or vetoes[veto] != {identity.family}):
                value = NEVER
            scored.append(Scored(value, outcome == "wrong", identity))
    return scored


def _points(counts: Sequence[Counts], questions: int) -> tuple[CurvePoint, ...]:
    by_step = {each.questions * _CURVE_POINTS // (questions + 1): each for each in counts}
    return tuple(
        CurvePoint(
            each.threshold,
            each.questions / questions,
            each.templates,
            each.wrong_templates,
            each.wrong_rate,
        )
        for each in by_step.values()
    )


def _kind(families: Sequence[Family]) -> Kind:
    """The commonest kind, though words win over numbers, since any answer reads as words."""
    kinds = Counter(row.case.kind for family in families for row in family)
    return max(sorted(kinds), key=lambda kind: (kind != "number", kinds[kind]))

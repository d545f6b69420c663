"""What certificates answer beside MAPIE, and how `calibrate` and `slices` grow with the cases."""

import csv
import gzip
import json
import os
import random
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import NamedTuple

from ledger import Attempt, Case, Ledger
from ledger.domain.recording import store_attempt, store_case
from ledger_runners import calibrate, record_run
from ledger_runners.analysis.certifying import certify
from ledger_runners.analysis.slices import run_slices

HEADERS = (
    "file",
    "rows recorded",
    "risk",
    "MAPIE, tuned",
    "cue-ledger",
    "target",
    "wrong, MAPIE",
    "wrong, cue-ledger",
    "allows, µs",
)
GROWTH_HEADERS = ("measure", "small", "large", "ratio", "at most")

Row = tuple[object, ...]
_CONFIDENCE = 0.9
_MOST_UNSEEN = 5000


class Contest(NamedTuple):
    file: str
    recorded: int
    risk: float
    target: str = ""


class Answer(NamedTuple):
    case: Case
    attempt: Attempt
    right: bool


CONTESTS = (
    Contest("clinc150-answers.csv.gz", 6000, 0.05, "67%"),
    Contest("mmlu-pro-votes.jsonl.gz", 7000, 0.1, "46%"),
    Contest("imdb-scores.csv.gz", 2000, 0.05, "74%"),
    Contest("clinc150-answers.csv.gz", 6000, 0.01),
    Contest("imdb-scores.csv.gz", 10_000, 0.01),
)


def measure(rounds: int = 20, contests: Sequence[Contest] = CONTESTS) -> Iterator[Row]:
    """The mean coverage of unseen rows, and their wrong rate, over seeded random splits."""
    for contest in contests:
        try:
            answers = _read(contest.file)
        except (KeyError, FileNotFoundError):
            yield _skipped(HEADERS, contest.file)
            continue
        theirs, ours, microseconds = [], [], []
        for seed in range(rounds):
            shuffled = random.Random(seed).sample(answers, len(answers))
            recorded = shuffled[: contest.recorded]
            unseen = shuffled[contest.recorded :][:_MOST_UNSEEN]
            theirs.append(list(filter(_mapie(recorded, contest.risk), unseen)))
            allows = _ours(recorded, contest.risk)
            started = process_time()
            ours.append(list(filter(allows, unseen)))
            microseconds.append((process_time() - started) / len(unseen) * 1e6)
        yield (
            contest.file.partition(".")[0],
            contest.recorded,
            f"{contest.risk:.0%}",
            *(f"{fmean(map(len, allowed)) / len(unseen):.1%}" for allowed in (theirs, ours)),
            contest.target,
            *map(_wrong_rate, (theirs, ours)),
            round(fmean(microseconds)),
        )


def growth(cases: int = 10_000) -> Iterator[Row]:
    """CPU seconds on a SQLite ledger of `cases`, and on one of ten times as many."""
    try:
        answers = _read("clinc150-answers.csv.gz")
    except (KeyError, FileNotFoundError):
        yield _skipped(GROWTH_HEADERS, "clinc150-answers.csv.gz")
        return
    works: dict[str, Callable[[Ledger], object]] = {
        "calibrate --score learned": lambda db: calibrate(db, composer="bench", score="learned"),
        "slices": lambda db: run_slices(db, "bench"),
    }
    seconds: dict[str, list[float]] = {name: [] for name in works}
    for size in (100, cases, 10 * cases):  # the first only loads the libraries
        with tempfile.TemporaryDirectory() as folder, Ledger.open(Path(folder, "db")) as ledger:
            _fill(ledger, answers, size)
            for name, work in works.items():
                started = process_time()
                work(ledger)
                seconds[name].append(process_time() - started)
    for name, (_, small, large) in seconds.items():
        label = f"{name}, seconds for {cases:,} cases and ten times as many"
        yield label, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}", 12


def _read(name: str) -> list[Answer]:
    path = Path(os.environ["CUE_LEDGER_DATA"], name)
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file) if ".csv" in name else map(json.loads, file))
    return [
        Answer(
            Case(row["question"], row["gold"], kind="label"),
            Attempt(
                row["prediction"] or None,
                confidence=float(row["confidence"]),
                signals=row.get("signals"),
            ),
            row["prediction"] == row["gold"],
        )
        for row in rows
    ]


def _ours(recorded: Sequence[Answer], risk: float) -> Callable[[Answer], bool]:
    pairs = [(store_case(case), store_attempt(attempt, "label")) for case, attempt, _ in recorded]
    found = certify(pairs, composer="bench", version="1", risk=risk, confidence=_CONFIDENCE)
    if (certificate := found.certificate) is None:
        return lambda answer: False
    return lambda answer: bool(certificate.allows(answer.case.question, answer.attempt))


def _mapie(recorded: Sequence[Answer], risk: float) -> Callable[[Answer], bool]:
    """A threshold on the confidence, by fixed-sequence testing over a grid of its quantiles."""
    import numpy as np
    from mapie.risk_control import BinaryClassificationController

    confidences = np.array([answer.attempt.confidence for answer in recorded])
    controller = BinaryClassificationController(
        lambda values: np.column_stack([1 - values, values]),
        risk="precision",
        target_level=1 - risk,
        confidence_level=_CONFIDENCE,
        list_predict_params=np.unique(np.quantile(confidences, np.linspace(0, 0.9, 91))),
        fwer_method="fixed_sequence",
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns when it finds no threshold
        controller.calibrate(confidences, np.array([answer.right for answer in recorded], int))
    threshold = controller.best_predict_param
    return lambda answer: threshold is not None and answer.attempt.confidence >= threshold


def _fill(ledger: Ledger, answers: Sequence[Answer], size: int) -> None:
    """Distinct questions, each a real one with two words from others."""
    rng, made = random.Random(1), {}
    words = [word for answer in answers for word in answer.case.question.split()]
    while len(made) < size:
        answer = rng.choice(answers)
        made[" ".join([answer.case.question, *rng.choices(words, k=2)]).lower()] = answer
    cases = [
        Case(question, answer.case.gold, id=str(number), kind="label")
        for number, (question, answer) in enumerate(made.items())
    ]
    config = {"composer": lambda question: made[question].attempt, "name": "bench", "version": "1"}
    record_run(ledger, cases, config=config)


def _wrong_rate(rounds: list[list[Answer]]) -> str:
    allowed = [answer for each in rounds for answer in each]
    return f"{fmean(not answer.right for answer in allowed):.2%}" if allowed else ""


def _skipped(headers: Sequence[str], file: str) -> Row:
    return (f"skipped: CUE_LEDGER_DATA names no folder with {file}", *[""] * (len(headers) - 1))

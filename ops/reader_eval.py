"""Measure a composer on a frozen split of the public data sets.

    CUE_LEDGER_DATA=DIR python -m ops.reader_eval --part measure
    python -m ops.reader_eval --file evals/gsm8k_math/public/cases.jsonl --show wrong

The split keeps a story in one part: problems were joined when they had one skeleton or shared 60%
of their words, and 40% of the groups went by lot to the measuring part, whose cases are never
printed. It is stored, so that a change to the skeleton cannot move a problem across.
"""

import argparse
import json
import os
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ledger import Attempt, Case, Ledger
from ledger.domain.numbers import canonical, equal
from ledger_runners import trusted
from ledger_runners.composers import BUILT_IN
from ops.reader_variants import variants

FILES = {"mawps": "mawps.jsonl", "svamp": "svamp-part.json", "gsm8k": "gsm8k-train.jsonl"}
SPLIT = Path(__file__).with_name("reader_split.json")


class Problem(NamedTuple):
    id: str
    question: str
    gold: str | None


def read_public(folder: Path, name: str) -> list[Problem]:
    """One published file, with its errata applied."""
    text = (folder / FILES[name]).read_text(encoding="utf-8")
    if name == "svamp":
        rows = [(r["ID"], _join(r["Body"], r["Question"]), r["Answer"]) for r in json.loads(text)]
    else:
        rows = [
            (r.get("id", str(n)), r["question"], r["answer"].rpartition("####")[2])
            for n, r in enumerate(map(json.loads, text.splitlines()))
        ]
    errata = map(json.loads, (folder / "errata.jsonl").read_text(encoding="utf-8").splitlines())
    fixes = {
        str(fix.get("id", fix.get("row_from_zero"))): fix.get("gold")
        for fix in errata
        if fix["file"] == FILES[name]
    }
    golds = [(key, question, fixes.get(key, gold)) for key, question, gold in rows]
    return [Problem(key, text, canonical(gold)) for key, text, gold in golds if gold is not None]


def _join(body: str, question: str) -> str:
    return f"{body.strip()} {question.strip()}"


def read_suite(path: Path) -> list[Problem]:
    """A JSON Lines file in the confuser, lane or question/answer shape."""
    problems = []
    for number, row in enumerate(map(json.loads, path.read_text(encoding="utf-8").splitlines())):
        golds = (row.get(key) for key in ("answer_numeric", "expected_answer", "answer", "gold"))
        gold = next((canonical(value) for value in golds if value is not None), None)
        key = str(row.get("case_id", row.get("id", number)))
        problems.append(Problem(key, row.get("question") or row["problem"], gold))
    return problems


def part_of(problems: list[Problem], name: str, part: str) -> list[Problem]:
    """The split holds one letter for each problem, in the file's order: d or m."""
    letters = json.loads(SPLIT.read_text(encoding="utf-8"))[name]
    if len(letters) != len(problems):
        raise SystemExit(f"{FILES[name]} is not the file that the split was made for")
    return [problem for problem, letter in zip(problems, letters, strict=True) if letter == part[0]]


def unanswerable(problems: list[Problem], composer: Callable[[str], Attempt]) -> list[Problem]:
    """Variants with no answer, of the problems that the composer solves with all their numbers."""
    found = []
    for seed, problem in enumerate(problems):
        readings = composer(problem.question).readings
        if readings and "quantity" not in (readings[0].context or ""):
            found += [Problem(problem.id, text, None) for text in variants(problem.question, seed)]
    return found


def gated(name: str, folder: Path, theta: float) -> Callable[[str], Attempt]:
    """The composer behind a trust gate that has seen the develop part of every file."""
    composer = BUILT_IN[name]
    problems = (p for file in FILES for p in part_of(read_public(folder, file), file, "develop"))
    cases = {p.question: Case(question=p.question, gold=p.gold) for p in problems}
    with TemporaryDirectory() as scratch, Ledger.open(Path(scratch, "ledger.db")) as ledger:
        attempts = [(case, composer(question)) for question, case in cases.items()]
        ledger.record_cases(attempts, composer=name, version="develop")
        return trusted(composer, ledger.snapshot(composer=name), theta)


def measure(
    label: str, problems: list[Problem], composer: Callable[[str], Attempt], show: list[str]
) -> None:
    if not problems:
        raise SystemExit(f"{label} holds no problems")
    started = time.process_time()
    attempts = [composer(problem.question) for problem in problems]
    seconds = time.process_time() - started
    tally: Counter[str] = Counter()
    for problem, attempt in zip(problems, attempts, strict=True):
        if attempt.answer is None:
            outcome = "wrong" if attempt.failed else "refused"
        else:
            right = problem.gold is not None and equal(canonical(attempt.answer), problem.gold)
            outcome = "correct" if right else "wrong"
        tally[outcome] += 1
        if outcome in show:
            said = attempt.reason or attempt.answer
            print(f"{outcome} {problem.id}: {problem.question}\n  gold {problem.gold}; got {said}")
    correct, wrong, total = tally["correct"], tally["wrong"], len(problems)
    print(
        f"{label}: {total} problems, {correct} correct ({correct / total:.1%}), {wrong} wrong, "
        f"precision {correct / max(correct + wrong, 1):.1%}, {total / seconds:,.0f} per CPU-second"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(FILES)}; default all")
    parser.add_argument("--part", choices=["develop", "measure"], default="develop")
    parser.add_argument("--file", type=Path, action="append", help="a suite, measured whole")
    parser.add_argument("--composer", choices=BUILT_IN, default="reader")
    parser.add_argument("--show", choices=["correct", "wrong", "refused"], action="append")
    parser.add_argument("--trust", type=float, help="gate at this θ, trained on the develop part")
    parser.add_argument("--unanswerable", action="store_true", help="measure on spoiled variants")
    args = parser.parse_args()
    if args.show and args.part == "measure":
        parser.error("cases of the measuring part are not shown")
    if unknown := set(args.sets) - set(FILES):
        parser.error(f"unknown data set: {', '.join(sorted(unknown))}")
    if "CUE_LEDGER_DATA" not in os.environ and (args.trust is not None or not args.file):
        parser.error("set CUE_LEDGER_DATA to the folder that holds the public data sets")
    folder = Path(os.environ.get("CUE_LEDGER_DATA", ""))
    composer = BUILT_IN[args.composer]
    if args.trust is not None:
        composer = gated(args.composer, folder, args.trust)
    for path in args.file or []:
        measure(str(path), read_suite(path), composer, args.show or [])
    for name in [] if args.file else args.sets or FILES:
        problems = part_of(read_public(folder, name), name, args.part)
        if args.unanswerable:
            problems = unanswerable(problems, composer)
        measure(f"{name} {args.part}", problems, composer, args.show or [])


if __name__ == "__main__":
    main()

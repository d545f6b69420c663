"""Compare our answer extractor with Math-Verify on public model outputs.

    CUE_LEDGER_DATA=folder python ops/compare_extractors.py [--differences]

It needs `pip install math-verify`. docs/extraction.md describes the files and holds the result.
"""

import argparse
import gzip
import json
import logging
import os
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from math_verify import StringExtractionConfig, parse, verify

from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical, equal
from ledger_runners.formats.extraction import extract_answer


@dataclass(frozen=True)
class Output:
    """A text to grade. `is_right` is the reference verdict."""

    question: str
    text: str
    gold: str
    is_right: bool
    kind: str = "number"


def model_solutions(folder: Path) -> Iterator[Output]:
    """The reference is the publishers' `is_correct`."""
    for line in (folder / "gsm8k-model-solutions-100.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        question, gold = row.pop("question"), canonical(row.pop("ground_truth").split("A:")[-1])
        for model in row.values():
            yield Output(question, model["solution"], gold, model["is_correct"])


def json_outputs(folder: Path) -> Iterator[Output]:
    """The file has no verdicts. The reference is the first number in the `answer` field."""
    for row in json.loads(gzip.decompress((folder / "zeroeval-outputs-100.json.gz").read_bytes())):
        text, gold = row["output"][0], canonical(row["answer"].lstrip("# "))
        field = re.search(r'"answer":\s*"?[^"\d-]*(-?\d[\d,]*(?:\.\d+)?)', text)
        try:
            is_right = field is not None and equal(canonical(field[1]), gold)
        except InvalidInput:
            is_right = False
        yield Output(row["question"], text, gold, is_right)


def multiple_choice(folder: Path) -> Iterator[Output]:
    """The reference is the publishers' `pred`."""
    for row in json.loads(gzip.decompress((folder / "mmlu-pro-outputs-300.json.gz").read_bytes())):
        options = [f"{ascii_uppercase[n]}. {text}" for n, text in enumerate(row["options"])]
        question, gold = "\n".join([row["question"], *options]), row["answer"]
        yield Output(question, row["generated_text"], gold, row["pred"] == gold, "label")


def unmarked_solutions(folder: Path) -> Iterator[Output]:
    """The last 1,000 training solutions without their `####` line. Each is taken to be right."""
    for line in (folder / "gsm8k-train.jsonl").read_text("utf-8").splitlines()[-1000:]:
        row = json.loads(line)
        working, _, gold = row["answer"].rpartition("####")
        yield Output(row["question"], re.sub("<<.*?>>", "", working), canonical(gold), True)


def ours(output: Output) -> bool:
    """Whether our extractor finds the gold."""
    answer = extract_answer(output.text, question=output.question, kind=output.kind).answer
    if answer is None or output.kind == "label":
        return answer == output.gold
    return equal(answer, output.gold)


def math_verify(output: Output) -> bool:
    """Whether Math-Verify does, with its defaults for numbers and its string mode for letters."""
    if output.kind == "label":
        # It finds only the strings that it is given, so each letter is given in brackets too.
        forms = tuple(form.format(key) for key in ascii_uppercase[:10] for form in ("({})", "{}"))
        found = parse(output.text, [StringExtractionConfig(strings=forms)])
        return bool(found) and str(found[0]).strip("()").upper() == output.gold
    return bool(verify(parse(output.gold), parse(output.text)))


def table_row(outputs: list[Output], grade: Callable[[Output], bool], differences: bool) -> str:
    """The cells for one grader on one file."""
    started = time.process_time()
    misgraded = [output for output in outputs if grade(output) != output.is_right]
    milliseconds = 1000 * (time.process_time() - started) / len(outputs)
    if differences:
        for output in misgraded:
            print(f"  {grade.__name__}: gold {output.gold}, text ends {output.text[-120:]!r}")
    missed = sum(output.is_right for output in misgraded)
    return f"{grade.__name__} | {len(misgraded) - missed} | {missed} | {milliseconds:.1f}"


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description="Compare the extractor with Math-Verify.")
    parser.add_argument("--differences", action="store_true", help="show each misgraded text")
    differences = parser.parse_args().differences
    if not os.environ.get("CUE_LEDGER_DATA"):
        parser.error("set CUE_LEDGER_DATA to the folder with the public outputs")
    logging.disable(logging.WARNING)
    print("| outputs | grader | wrong graded right | right graded wrong | CPU ms each |")
    print("|---|---|---|---|---|")
    for source in (model_solutions, json_outputs, multiple_choice, unmarked_solutions):
        outputs = list(source(Path(os.environ["CUE_LEDGER_DATA"])))
        for grade in (ours, math_verify):
            cells = table_row(outputs, grade, differences)
            print(f"| {len(outputs)} {source.__name__} | {cells} |")


if __name__ == "__main__":
    main()

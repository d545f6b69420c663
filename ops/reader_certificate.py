"""Fit the reader's certificate, and write it into the package.

    CUE_LEDGER_DATA=DIR python -m ops.reader_certificate

The record is what the reader answers, with its guards and no certificate, on the three public sets
and on the suites that it was developed with. The v2 suites and CogComp stay out, to measure it.
"""

import argparse
import os
from pathlib import Path

from ledger import Case, Certificate
from ledger.domain.recording import store_attempt, store_case
from ledger_runners.analysis.certifying import certify
from ledger_runners.composers.pipeline import uncertified
from ledger_runners.composers.review import risk
from ops.reader_eval import FILES, read_public, read_suite

RISK, CONFIDENCE = 0.025, 0.99
SUITES = ["confusers/v1", "dev", "public", "validation", "practice", "holdings"]
EVALS = Path(__file__).parents[1] / "evals" / "gsm8k_math"
TARGET = Path(risk.__file__).with_name(risk.CERTIFICATE_FILE)


def fit(folder: Path, risk: float = RISK) -> Certificate:
    """The certificate that `calibrate --score learned` gives, when it may read only signals."""
    problems = [problem for name in FILES for problem in read_public(folder, name)]
    problems += [problem for name in SUITES for problem in read_suite(EVALS / name / "cases.jsonl")]
    cases = {problem.question: Case(problem.question, problem.gold) for problem in problems}
    record = [(store_case(case), store_attempt(uncertified(text))) for text, case in cases.items()]
    result = certify(
        record,
        composer="reader",
        version="uncertified",
        risk=risk,
        confidence=CONFIDENCE,
        score="learned",
        groups=("signals",),
    )
    if result.certificate is None:
        raise SystemExit(f"no threshold meets a risk of {risk}; {result.reachable_risk} would")
    return result.certificate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--risk", type=float, default=RISK, help=f"default {RISK}")
    args = parser.parse_args()
    if "CUE_LEDGER_DATA" not in os.environ:
        parser.error("set CUE_LEDGER_DATA to the folder that holds the public data sets")
    certificate = fit(Path(os.environ["CUE_LEDGER_DATA"]), args.risk)
    certificate.save(TARGET)
    print(
        f"Wrote {TARGET.name}: threshold {certificate.threshold:.3f}, with {certificate.wrong} "
        f"wrong of {certificate.answered} certifying templates, bound {certificate.bound:.2%}."
    )


if __name__ == "__main__":
    main()

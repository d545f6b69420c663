"""Bindings from a ledger: each composer's latest run of each suite, and its cues."""

from ledger import Ledger, NotFound, Run
from ledger.audit import Bindings, Key
from ledger.inner import MAX_NAME_CHARS

_METRIC_ALIASES = {
    "solved": ["solves", "solving"],
    # In everyday words, a spurious answer is solved too.
    "correct": ["correctly", "right", "solved", "solves", "solving", "scored", "scores"],
    "spurious": ["spuriously"],
    "wrong": ["wrongly", "incorrect", "incorrectly", "mistakes"],
    "refused": ["refuses", "refusing", "refusal", "declined", "declines", "abstained"],
    "answered": ["answering", "attempted", "committed"],
    "cases": ["cases_total", "problems", "questions", "total"],
    "accuracy": ["correct_rate", "scored", "scores"],
    "wrong_rate": ["error rate"],
    "refused_rate": ["refusal rate"],
    "estimate": ["reliability"],
    "floor": ["reliability", "reliability floor"],
}
# A slice with no values, so that a gated run's figures are not held against the ungated one's.
_GATED = {"a gated run": ["gated", "trust-gated", "trust gate", "--trust", "θ"]}


def ledger_bindings(ledger: Ledger) -> Bindings:
    values: dict[Key, int | float] = {}
    for run in ledger.runs():
        counts = run.complete and not run.retracted and not run.trust
        if counts and Key(run.composer, "cases", run.suite) not in values:
            values |= {Key(run.composer, m, run.suite): v for m, v in _metrics(run).items()}

    cues: dict[str, list[str]] = {}
    for composer in dict.fromkeys(found.composer for found in ledger.composers()):
        for row in ledger.reliabilities(composer=composer):
            pattern = f"{row.cue}/{row.op}/{row.unit_shape}"
            if len(pattern) > MAX_NAME_CHARS or not row.cue.replace("`", "").strip():
                continue  # no prose could name it
            cues[pattern] = [f"`{row.cue}`", f"{row.cue}/{row.op}"]
            for metric in ("correct", "wrong", "estimate", "floor"):
                values[Key(composer, metric, pattern)] = getattr(row, metric)
    if not values:
        raise NotFound(
            "the ledger holds no complete run and no cue to check against; "
            "run a suite first, or give --bindings"
        )
    return Bindings(
        values, metric_aliases=_METRIC_ALIASES, slice_aliases=cues | _GATED, explicit_slices=cues
    )


def _metrics(run: Run) -> dict[str, int | float]:
    answered = run.correct + run.wrong
    cases = answered + run.refused
    rates = {
        "accuracy": (run.correct, cases),
        "wrong_rate": (run.wrong, cases),
        "refused_rate": (run.refused, cases),
        "precision": (run.correct, answered),
        "coverage": (answered, cases),
    }
    return {
        "cases": cases,
        "solved": run.correct - run.spurious,  # first, so that a stale "solved" is reported as that
        "correct": run.correct,
        "spurious": run.spurious,
        "wrong": run.wrong,
        "refused": run.refused,
        "answered": answered,
        **{name: part / whole for name, (part, whole) in rates.items() if whole},
    }

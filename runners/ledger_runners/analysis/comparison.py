"""Several runs side by side, with a paired test between each two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from ledger import Diff, InvalidInput, LedgerView, Run
from ledger.inner import amendments, counted


@dataclass(frozen=True)
class RunFigures:
    """One run's figures, over all its cases.

    Attributes:
        coverage: The share of its cases that it answered.
        precision: The share of its answers that are correct. None if it gave none.
        wrong_rate_upper_bound: The 95% bound on the share of its answers that are wrong.
        cost: The sum of each cost that its attempts recorded.
    """

    run: Run
    cases: int
    coverage: float
    precision: float | None
    wrong_rate_upper_bound: float
    cost: dict[str, float]


@dataclass(frozen=True)
class PairedTest:
    """How the `second` run differs from the `first`, on the questions that both have.

    Attributes:
        gained: Correct in the second, and not in the first. `lost` is the reverse.
        new_wrongs: Wrong in the second, and not in the first. `mended_wrongs` is the reverse.
        p_value: McNemar's exact test of gained against lost, with Holm's correction for the
            number of pairs. `wrongs_p_value` is the same for the wrongs.
    """

    first: str
    second: str
    shared: int
    gained: int
    lost: int
    p_value: float
    new_wrongs: int
    mended_wrongs: int
    wrongs_p_value: float


@dataclass(frozen=True)
class Comparison:
    """The runs in the order given, a test for each two, and what makes them hard to compare."""

    runs: tuple[RunFigures, ...]
    pairs: tuple[PairedTest, ...]
    warnings: tuple[str, ...]


def compare_runs(ledger: LedgerView, runs: Sequence[str]) -> Comparison:
    """Set runs side by side.

    Args:
        ledger: The ledger that has them.
        runs: The names of two or more different runs.

    Raises:
        NotFound: If a run is unknown.
        InvalidInput: If there are fewer than two, or one is named twice.
    """
    if isinstance(runs, str) or len(runs) < 2:
        raise InvalidInput("name at least two runs to compare")
    found = [ledger.run(name) for name in runs]
    ids = [run.run_id for run in found]
    if repeated := [run_id for run_id in ids if ids.count(run_id) > 1]:
        raise InvalidInput(f"run {repeated[0]} is named twice")
    diffs = [ledger.diff(first, second) for first, second in combinations(ids, 2)]
    on_correct = _holm([diff.p_value for diff in diffs])
    on_wrongs = _holm([diff.wrongs_p_value for diff in diffs])
    return Comparison(
        runs=tuple(_figures(ledger, run) for run in found),
        pairs=tuple(map(_paired_test, diffs, on_correct, on_wrongs)),
        warnings=tuple(_warnings(found, diffs)),
    )


def _figures(ledger: LedgerView, run: Run) -> RunFigures:
    report = ledger.report(run.run_id, details=False)
    return RunFigures(
        run=run,
        cases=report.metrics["cases_total"],
        coverage=report.metrics["coverage"],
        precision=report.metrics["precision"],
        wrong_rate_upper_bound=report.metrics["wrong_rate_upper_bound"],
        cost=report.cost,
    )


def _paired_test(diff: Diff, p_value: float, wrongs_p_value: float) -> PairedTest:
    return PairedTest(
        first=diff.before.run_id,
        second=diff.after.run_id,
        shared=diff.shared,
        gained=diff.gained,
        lost=diff.lost,
        p_value=p_value,
        new_wrongs=diff.new_wrongs,
        mended_wrongs=diff.mended_wrongs,
        wrongs_p_value=wrongs_p_value,
    )


def _holm(p_values: Sequence[float]) -> list[float]:
    """Among many pairs, some would differ by chance alone."""
    adjusted, highest = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = highest
    return adjusted


def _warnings(runs: Sequence[Run], diffs: Sequence[Diff]) -> Iterator[str]:
    for run in runs:
        if run.retracted:
            yield f"run {run.run_id} is retracted"
        elif not run.complete:
            yield f"run {run.run_id} is unfinished, so its figures leave cases out"
        if run.corrections:
            yield f"run {run.run_id} includes {amendments(run.corrections, run.excluded)}"
    if any(diff.absent or diff.added for diff in diffs):
        yield "the runs differ in their cases, so only the paired tests compare like with like"
    if edited := {case_id for diff in diffs for case_id in diff.edited_golds}:
        yield (
            f"the runs' files differ on the gold of {counted(len(edited), 'case')}; "
            "each paired test goes by its second run's"
        )

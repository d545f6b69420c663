import pytest
from scipy import stats

from ledger.domain.events import Policy
from ledger.domain.reliability import clean_templates_needed, rate
from ledger.domain.statistics import clean_answers_needed, mcnemar, upper_bound, wilson

COUNTS = sorted(
    {(k, n) for n in (1, 2, 9, 40, 657, 100_000) for k in (0, 1, n // 3, n // 2, n - 1, n)}
)


@pytest.mark.parametrize(
    ("correct", "wrong", "floor"),
    [
        (0, 0, 0),
        (9, 0, 0),
        (0, 10, 0),
        (10, 0, 0.601114129),
        (38, 0, 0.851335037),
        (40, 1, 0.821582143),
        (657, 0, 0.990000877),
    ],
)
def test_the_published_floors(correct, wrong, floor):
    assert rate(correct, wrong, Policy())[:2] == ((correct + 1) / (correct + wrong + 2), floor)


def test_one_confuser_hardly_moves_a_floor():
    assert round(rate(200, 1, Policy())[1], 3) == 0.959


def test_wilson_agrees_with_scipy():
    confidence = 1 - 2 * stats.norm.sf(2.576)
    for hits, total in COUNTS:
        interval = stats.binomtest(hits, total).proportion_ci(confidence, "wilson")
        assert wilson(hits, total, 2.576) == pytest.approx(tuple(interval), abs=1e-9)


def test_the_upper_bound_agrees_with_scipy():
    for wrong, total in COUNTS:
        high = stats.binomtest(wrong, total, alternative="less").proportion_ci(0.95).high
        assert upper_bound(wrong, total) == pytest.approx(high, abs=2e-9)
    assert upper_bound(0, 0) == 1


def test_mcnemar_agrees_with_scipy():
    for lost, total in COUNTS:
        assert mcnemar(lost, total - lost) == pytest.approx(stats.binomtest(lost, total).pvalue)
    assert mcnemar(0, 0) == 1


def test_one_percent_takes_299_clean_answers():
    assert clean_answers_needed(0.01) == 299
    assert upper_bound(0, 299) <= 0.01 < upper_bound(0, 298)


@pytest.mark.parametrize(("correct", "wrong"), [(0, 0), (3, 0), (40, 1), (0, 20), (700, 0)])
@pytest.mark.parametrize("theta", [0, 0.3, 0.85])
def test_templates_needed_is_the_fewest_that_reach_theta(correct, wrong, theta):
    fewest = next(n for n in range(999) if rate(correct + n, wrong, Policy())[1] >= theta)
    assert clean_templates_needed(correct, wrong, theta, Policy()) == fewest
    assert clean_templates_needed(correct, wrong, 1, Policy()) is None

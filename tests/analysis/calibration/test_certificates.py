import json
import pickle
import random
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from ledger import Attempt, Case, InvalidInput, Ledger, Pattern, Reading
from ledger.certificate import Certificate
from ledger_runners import calibrate, record_run, trusted
from ledger_runners.analysis import toy_model
from tests.analysis.calibration.worlds import WORDS, attempted, sample

NAMES = {"composer": "mine", "version": "1"}
GOAL = {"composer": "mine", "risk": 0.05, "confidence": 0.9}


def calibrated(results, **options):
    with Ledger.open(":memory:") as ledger:
        ledger.record_cases(results, **NAMES)
        return calibrate(ledger, **GOAL | options)


def labelled(question, right, template=None, **attempt):
    case = Case(question, "a" if right else "b", kind="label", template=template)
    return case, Attempt("a", **attempt)


def black_box(count):
    """Wrong where the question says `refund`, or where its `votes` are few."""
    rng = random.Random(1)
    for number in range(count):
        lead, votes = rng.choice(["refund", *[""] * 7]), rng.choice([1, *[5] * 7])
        question = f"{lead} {' '.join(rng.sample(WORDS, 4))} {number}"
        yield labelled(question, not lead and votes > 1, signals={"votes": votes})


@pytest.fixture(scope="module")
def learned():
    return calibrated(black_box(800)).certificate


def test_a_learned_score_names_the_cues_that_weighed_most(learned):
    sure, unsure = (Attempt("a", signals={"votes": votes}) for votes in (5, 1))
    assert learned.score == "learned" and learned.coverage > 0.7 and learned.bound <= 0.05
    assert learned.allows("w1 w2 w3 w4", sure)
    for question, attempt, cue in [
        ("Refund w1 w2 w3", sure, 'word "refund"'),
        ("w1 w2 w3 w4", unsure, "signal votes = 1"),
    ]:
        permit = learned.allows(question, attempt)
        assert not permit and permit.score < learned.threshold
        assert f"against: {cue}" in permit.reason and permit.cues[0][0] == cue


@pytest.mark.parametrize(
    ("attempt", "why"),
    [
        (None, "the composer refused"),
        (Attempt(failed=True, reason="no memory"), "failed: no memory"),
        (object(), "failed"),
        ("a", "has no signal votes"),
    ],
)
def test_what_it_cannot_judge_is_not_allowed(learned, attempt, why):
    permit = learned.allows("w1", attempt)
    assert not permit and why in permit.reason and permit.score is None


def test_a_file_gives_the_same_certificate_with_no_heavy_library(learned, tmp_path):
    learned.save(tmp_path / "cert.json")
    assert (
        Certificate.load(tmp_path / "cert.json") == learned == pickle.loads(pickle.dumps(learned))
    )
    program = (
        "import sys; from ledger import Attempt; from ledger.certificate import Certificate\n"
        "found = Certificate.load('cert.json')\n"
        "assert found.allows('w1', Attempt('a', signals={'votes': 5}))\n"
        "assert not {'numpy', 'scipy', 'sklearn', 'sqlalchemy'} & set(sys.modules)\n"
        "print(found.digest)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.strip() == learned.digest
    with pytest.raises(InvalidInput, match="cannot write"):
        learned.save(tmp_path / "no folder" / "cert.json")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 2}, "format 1, not 2"),
        ({"threshold": float("nan")}, "finite"),
        ({"threshold": "high"}, "threshold"),
        ({"risk": 5}, "from 0 to 1"),
        ({"model": None}, "must have a model"),
        ({"rules": []}, "unknown field"),
        (b"\x80\x04", "not JSON"),
        (b"[]", "not a certificate"),
    ],
)
def test_a_bad_file_is_refused_by_name(learned, tmp_path, change, why):
    if isinstance(change, dict):
        change = json.dumps(json.loads(learned.to_json()) | change).encode()
    (tmp_path / "bad.json").write_bytes(change)
    with pytest.raises(InvalidInput, match=f"bad.json.*{why}"):
        Certificate.load(tmp_path / "bad.json")


def test_the_same_log_gives_the_same_file_whatever_the_order_and_repeats(ledger):
    results = list(black_box(400))
    ledger.record_cases(results, **NAMES)
    found, status = calibrate(ledger, **GOAL).certificate, ledger.status()
    assert (found.position, found.head) == (status.position, status.head)
    again = [(case, Attempt("a", signals=a.signals, cost={"seconds": 1})) for case, a in results]
    other = calibrated([*results[::-1], *again[:99]]).certificate
    assert (other.model, other.threshold, other.bound) == (
        found.model,
        found.threshold,
        found.bound,
    )
    ledger.record_cases(again, **NAMES)
    with ledger.as_of(found.position) as then:
        assert calibrate(then, **GOAL).certificate.to_json() == found.to_json()


def test_a_weak_composer_gets_a_floor_below_the_table_of_theta():
    results = sample({"fair": 0.5, "poor": 0.05}, 600, random.Random(1))
    result = calibrated(results, score="floor", risk=0.65)
    assert result.theta is None and 0 < result.certificate.threshold < 0.5
    assert result.certificate.allows("q", attempted("t", "fair", True)[1])
    assert "cue (poor" in result.certificate.allows("q", attempted("t", "poor", True)[1]).reason


@pytest.mark.parametrize("score", ["floor", "confidence", "learned"])
def test_a_veto_refuses_whatever_the_score(score):
    def sure(cue):
        return Attempt(1, [Reading(1, [Pattern(cue, "add", "same_unit")])], confidence=1)

    results = [(Case(f"q{n}", 1, template=n), sure(["safe", "trap"][n % 2])) for n in range(500)]
    results.append((Case("confuser", 2, expected="refuse"), sure("trap")))
    found = calibrated(results, score=score).certificate
    assert found.allows("q", sure("safe")) and 0.4 < found.coverage < 0.6
    assert "is vetoed" in found.allows("q", sure("trap")).reason


@pytest.mark.parametrize("name", ["one", "two", "three", "four"])  # on either side of the split
@pytest.mark.parametrize("score", ["confidence", "learned"])
def test_many_wrong_variants_of_one_template_mislead_no_figure(name, score):
    results = [labelled(f"q{n}", True, confidence=1) for n in range(150)]
    results += [labelled(f"v{n}", False, name, confidence=1) for n in range(100)]
    result = calibrated(results, score=score)
    assert result.ungated.bound > result.ungated.wrong_rate == 0.4 and not result.certificate
    assert "No gate is needed" not in result.summary and result.needed_cases is None
    assert "100 of the questions are variants" in result.summary


def test_one_question_under_many_template_names_counts_once():
    reading = attempted("t", "sure", True)[1]
    result = calibrated([(Case("q", 1, template=n), reading) for n in range(300)])
    assert result.ungated.bound > 0.9 and result.certificate is result.theta is None
    assert "under 300 template names" in result.summary


@pytest.mark.parametrize("how", ["confidence", "signals", "readings"])
def test_agreement_between_models_is_seen_to_help_on_a_hundred_cases(how):
    results = []
    for number in range(100):
        agree, right = number < 26, 0 < number < 58
        reported = {
            "confidence": float(agree),
            "signals": {"agree": agree},
            "readings": [Reading("a", [Pattern(f"agree {agree}", "vote", "none")])],
        }
        results.append(labelled(f"q{number}", right, **{how: reported[how]}))
    result = calibrated(results)
    assert result.gate_helps and "at random could" not in result.summary


def test_what_it_says_is_needed_is_enough():
    def results(count):
        return [labelled(f"q{n}", n % 50 > 0, confidence=n % 7) for n in range(count)]

    short = calibrated(results(60))
    assert not short.certificate and f"About {short.needed_cases} more" in short.summary
    assert calibrated(results(60), risk=short.reachable_risk).certificate
    assert short.needed_cases < 300 and calibrated(results(60 + short.needed_cases)).certificate


def test_it_says_when_errors_or_an_outage_dominate(ledger):
    run = ledger.start_run(**NAMES, suite="s", cases_total=100)
    results = [labelled(f"q{n}", True, confidence=1) for n in range(20)]
    results += [(Case(f"e{n}", 1), Attempt(failed=True, stage="timeout")) for n in range(30)]
    ledger.record_cases(results, **NAMES, run_id=run)
    result = calibrate(ledger, **GOAL)
    assert result.errors == 30 and "Errors dominate" in result.warnings[0]
    assert "lack 50 cases" in result.summary


@pytest.mark.parametrize("values", [[-1.7e308, 0, 1.7e308], [0, 5e-324, 1e-323], [0, "x", True]])
@pytest.mark.parametrize("count", [1, 3, 200])
def test_odd_values_and_few_rows_do_no_harm(values, count):
    results = [
        labelled(f"\ud800 q{n}", n % 3 > 0, signals={"odd": values[n % 3]}) for n in range(count)
    ]
    found = calibrated(results).certificate
    assert bool(found) == (count == 200)
    assert found is None or Certificate.from_json(found.to_json()) == found


def test_from_a_run_to_a_saved_certificate_to_a_gated_run(cli):
    name, unseen = "ledger_runners.analysis.toy_model:route", toy_model.cases(200, seed=1)
    with Ledger.open("ledger.db") as ledger:
        record_run(ledger, toy_model.cases(700), config={"composer": name})
    asked = ("calibrate", "--risk", 0.03, "--save", "cert.json")
    failed = cli(*asked, "--score", "confidence", "--json")
    assert failed.code == 1 and failed.json["certificate"] is None
    assert not Path("cert.json").exists()
    printed, found = cli(*asked, "--json").json["certificate"], Certificate.load("cert.json")
    assert (printed["score"], printed["digest"]) == ("learned", found.digest)
    assert cli("calibrate", "--save", "ledger.db").code == cli(*asked, "--score", "luck").code == 2
    with Ledger.open("ledger.db") as ledger:
        config = {"composer": trusted(toy_model.route, found)}
        run = ledger.run(record_run(ledger, unseen, config=config))
    assert run.trust.certificate == found.digest and run.correct > 140 and run.wrong <= 6


def test_answers_served_behind_a_gate_do_not_flatter_a_lower_threshold(ledger):
    ledger.record_cases([labelled(f"q{n}", n > 1, confidence=n) for n in range(10)], **NAMES)
    for number in range(60):
        attempt = Attempt("a", confidence=9)
        ledger.record_answer(f"live {number}", attempt, id=str(number), kind="label", **NAMES)
    ledger.label_answers({str(number): "a" for number in range(60)}, by="a tester")
    assert calibrate(ledger, **GOAL).templates == 70
    refusal = Attempt(None, stage="trust", confidence=1)
    ledger.record_answer("hidden", refusal, id="hidden", kind="label", **NAMES)
    result = calibrate(ledger, **GOAL)
    assert result.templates == 10 and "60 labelled answers served behind" in result.summary


def test_the_best_of_many_samples_does_not_vouch_for_a_question():
    """Each right answer is sure in one sample of four, so a fifth of the sure ones are wrong."""
    with Ledger.open(":memory:") as ledger:
        for sample_number in range(4):
            results = [
                labelled(
                    f"q{n}",
                    n % 17,
                    confidence=0.9 if n % 17 == 0 or n % 4 == sample_number else 0.5,
                )
                for n in range(800)
            ]
            results += [labelled(f"unsure {n}", False, confidence=0.5) for n in range(200)]
            run_id = ledger.start_run(suite="samples", **NAMES)
            ledger.record_cases(results, run_id=run_id, **NAMES)
        assert calibrate(ledger, **GOAL | {"risk": 0.1}, score="confidence").certificate is None


def test_erased_answers_neither_fit_nor_certify_a_learned_score():
    """Erased, the bad answer would be a feature that no new answer has, and all would pass."""

    def result(number):
        answer = "ask about a late refund" if number % 5 == 0 else "ask about a lost card"
        is_wrong = number % 10 == 0
        return Case(f"ticket {number}", "no" if is_wrong else answer, kind="text"), Attempt(answer)

    with Ledger.open(":memory:") as ledger:
        ledger.record_cases(map(result, range(1500)), **NAMES)
        ledger.erase(before=date(2999, 1, 1), by="ann", reason="retention")
        ledger.record_cases(map(result, range(1500, 1900)), **NAMES)
        found = calibrate(ledger, **GOAL)
    assert "1,500 erased attempts, 150 of them wrong" in found.summary
    assert found.certificate.allows("ticket 0", Attempt("ask about a lost card"))
    assert not found.certificate.allows("ticket 0", Attempt("ask about a late refund"))

import asyncio
import subprocess
import sys
import threading
from fractions import Fraction

import pytest

from ledger import Case, InvalidInput
from ledger_runners import LaneConfig, read_suite, record_run, run_lane
from tests.lanes.unruly import obey, rows

QUESTION = "Noor has 7 pears. She buys 5 more pears. How many pears does Noor have now?"


def test_the_default_composer_is_the_reader_and_its_answers_carry_their_working():
    report = run_lane([Case(QUESTION, 12), Case("What is the meaning of this?", 1)])
    solved, refused = report.case_details
    assert (solved["outcome"], len(solved["trace_hash"])) == ("correct", 64)
    assert "12" in solved["realized_prose"]
    assert refused["reason"].startswith("parser: ")
    assert report.metrics["overall_pass"]


@pytest.mark.parametrize(
    "row",
    [
        Case(QUESTION, Fraction(24, 2), id="7"),
        {"id": "7", "problem": QUESTION, "expected_answer": 12.0},
        {"id": 7, "question": QUESTION, "answer": "7 + 5 = 12\n#### 12"},
        {"ID": "7", "Body": QUESTION[:40], "Question": QUESTION[40:], "Answer": "$12.00"},
    ],
)
def test_every_shape_of_row_gives_the_same_report(row):
    expected = run_lane([Case(QUESTION, 12, id="7")])
    assert run_lane(iter([row])).canonical_bytes() == expected.canonical_bytes()


def test_the_composer_gets_the_question_and_nothing_else():
    calls = []
    run_lane([Case(QUESTION, 12)], config={"composer": lambda *a, **k: calls.append((a, k))})
    assert calls == [((QUESTION,), {})]


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ([], "the suite is empty"),
        ([Case("a", 1, id=1), {"id": "1", "q": "b", "a": 2}], "cases:2: duplicate id '1'"),
        ([{"question": "a", "answer": float("nan")}], "cases:1: gold"),
        ([{"answer": 1}, "text"], "(?s)question is missing.*not str"),
        ({"question": "a", "answer": 1}, "a list of cases"),
    ],
)
def test_a_bad_suite_is_refused_before_any_call(cases, message):
    calls = []
    with pytest.raises(InvalidInput, match=message):
        run_lane(cases, config={"composer": calls.append})
    assert not calls


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"composr": "reader"}, "try composer"),
        ({"composer": "nobody"}, "one of .*reader"),
        ({"composer": 3}, "must be text"),
        ({"composer": lambda: 1}, "one argument"),
        ({"workers": -1}, "workers must be"),
        ({"threads": 0}, "threads must be"),
        ({"timeout": float("nan")}, "timeout must be"),
        ({"timeout": 1, "workers": 0}, "needs a worker"),
        ({"trust": 85}, "between 0 and 1"),
        ({"trust": 0.8}, "needs a snapshot"),
        ({"trust_by": "cue"}, "need a θ"),
        ({"composer": lambda q, lock=threading.Lock(): 1, "workers": 1}, "cannot be sent"),  # noqa: B008
        ("reader", "a LaneConfig or a mapping"),
    ],
)
def test_a_bad_config_says_what_is_wrong(config, message):
    with pytest.raises(InvalidInput, match=message):
        run_lane(rows("echo"), config=config)


def test_a_fault_is_a_wrong_with_its_stage_and_stays_in_the_denominator():
    report = run_lane(rows("raise", "quit", "junk", "echo"), config=LaneConfig(composer=obey))
    assert [row["stage"] for row in report.case_details] == ["crash", "crash", "answer", None]
    reason = report.case_details[0]["reason"]
    assert reason.startswith("crash: ValueError: <object object> (unruly.py:")
    assert [report.metrics[key] for key in ("cases_total", "wrong", "errors")] == [4, 3, 3]


def test_threads_overlap_their_waits():
    together = threading.Barrier(4, timeout=30)

    def composer(question):
        together.wait()
        return obey(question)

    report = run_lane(rows(*["echo"] * 8), config={"composer": composer, "threads": 4})
    assert report.metrics["correct"] == 8


def test_an_async_composer_overlaps_its_waits_even_under_a_running_loop():
    together = asyncio.Barrier(16)

    async def composer(question):
        await asyncio.wait_for(together.wait(), 30)
        return obey(question)

    async def notebook():
        return run_lane(rows(*["echo"] * 32), config={"composer": composer})

    assert asyncio.run(notebook()).metrics["correct"] == 32


def test_a_recorded_run_has_the_report_of_the_pure_lane(ledger):
    config, ticks = {"composer": "surface", "threads": 3}, []
    run_id = record_run(ledger, "confusers-v1", config=config, progress=lambda *t: ticks.append(t))
    pure = run_lane(list(read_suite("confusers-v1")), config={"composer": "surface"})
    assert ledger.report(run_id).canonical_bytes() == pure.canonical_bytes()
    run = ledger.run(run_id)
    assert (run.composer, run.suite, run.role) == ("surface", "confusers-v1", "probe")
    assert run.complete and ticks[-1] == (128, 128)


def test_a_pure_lane_loads_no_database_library():
    script = (
        "import sys, ledger_runners as r; assert 'ledger' not in sys.modules;"
        "r.run_lane([{'q': 'x', 'a': 1}], config={'composer': len});"
        "assert 'sqlalchemy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

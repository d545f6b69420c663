"""The stages around the parser, and the five composers."""

from dataclasses import replace

import pytest

from ledger import Pattern
from ledger_runners.composers import BUILT_IN, pipeline
from tests.composers.asking import reader, refuses, solves

GAIN = "Una has 14 corks. She buys 5 corks. How many corks does she have?"
RATE = "Una has 4 tins. Each tin holds 9 tacks. How many tacks does Una have?"
BOTH = "Una has 4 tins of 9 tacks. She loses 6 tacks. How many tacks does Una have?"


def test_the_worked_solution_names_each_step():
    assert reader(BOTH).prose == (
        'For "each", multiply: 4 × 9 = 36 tacks. For "loses", subtract: 36 − 6 = 30 tacks. '
        "The answer is 30 tacks."
    )


def test_a_reading_names_its_patterns_and_context():
    (reading,) = reader(BOTH).readings
    assert list(reading.patterns) == [
        Pattern("each", "multiply", "cross_unit"),
        Pattern("loses", "subtract", "same_unit"),
    ]
    assert reading.context == "change+rate×count"


def test_a_sum_of_listed_things_has_a_context():
    solves("Una has 4 tins and 9 jars. How many tins and jars does Una have?", 13, "combine")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("* v2 = 36", "* v2 = 37", "does not hold"),
        ("given = 6", "given = 7", "7 is not in the problem"),
        ("v3 - v4", "v3 + v4", "does not hold"),
        ("answer = v5", "answer = v3", "ends elsewhere"),
        ("v1 * v2", "v1 * v9", "cannot be replayed"),
    ],
)
def test_the_verifier_catches_a_corrupted_trace(monkeypatch, old, new, fault):
    solve = pipeline.solve

    def corrupted(problem):
        solution = solve(problem)
        assert old in solution.trace
        return replace(solution, trace=solution.trace.replace(old, new))

    monkeypatch.setattr(pipeline, "solve", corrupted)
    attempt = reader(BOTH)
    assert (attempt.answer, attempt.failed, attempt.stage) == (None, True, "verifier")
    assert fault in attempt.reason


def test_the_verifier_catches_a_sound_trace_of_the_wrong_thing(monkeypatch):
    solve = pipeline.solve

    def stopping_early(problem):
        solution = solve(problem)
        return replace(
            solution, value=36, trace=solution.trace.replace("answer = v5", "answer = v3")
        )

    monkeypatch.setattr(pipeline, "solve", stopping_early)
    assert reader(BOTH).reason == "the answer is not what was asked for"


def test_readings_that_disagree_refuse_and_blame_no_cue():
    question = (
        "Ivan has 9 corks. Otto has 6 corks. He finds 2 corks. How many corks does Otto have?"
    )
    refuses(question, "the readings disagree")
    assert not reader(question).readings


def test_readings_that_agree_are_answered():
    story = "Ivan has 9 corks. Otto has 6 corks. He finds 2 corks."
    solves(f"{story} How many corks do they have together?", 17, "change")


@pytest.mark.parametrize(
    ("composer", "answers"),
    [
        ("accumulation", [19, None, None]),
        ("multiplicative", [None, 36, None]),
        ("chain", [None, None, 30]),
        ("reader", [19, 36, 30]),
    ],
)
def test_each_composer_keeps_to_its_kind(composer, answers):
    attempts = [BUILT_IN[composer](question) for question in (GAIN, RATE, BOTH)]
    assert [attempt.answer and int(attempt.answer) for attempt in attempts] == answers


def test_surface_is_tripped_where_the_reader_is_not():
    confuser = "Una has 14 tokens. She buys a drum for 5 tokens. How many tokens does she have?"
    surface = BUILT_IN["surface"]
    assert int(surface(GAIN).answer) == int(surface(confuser).answer) == 19
    assert int(reader(confuser).answer) == 9

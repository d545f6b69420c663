"""Any text gets an answer or a refusal, for work in proportion to its length."""

import cProfile
import pstats
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger_runners.composers import BUILT_IN
from ops.reader_eval import read_suite
from tests.composers.asking import reader

EVALS = Path(__file__).parents[2] / "evals"
SUITES = sorted(path for path in EVALS.rglob("cases.jsonl") if path.parent.name != "v2")
STORIES = [re.findall(r"[\w$/%']+|\S", p.question) for path in SUITES for p in read_suite(path)]
WORDS = sorted({word for story in STORIES for word in story})
SPLICES = st.tuples(
    st.integers(0, 80), st.integers(0, 3), st.lists(st.sampled_from(WORDS), max_size=2)
)
ASK = "How many pegs does Una have?"


@settings(derandomize=True, max_examples=150)
@given(st.text())
def test_no_text_breaks_a_composer(text):
    assert not any(composer(text).failed for composer in BUILT_IN.values())


@settings(derandomize=True, max_examples=800)
@given(st.integers(0, len(STORIES) - 1), st.lists(SPLICES, min_size=1, max_size=3))
def test_no_garbled_story_breaks_the_reader(story, splices):
    words = STORIES[story][:]
    for at, cut, new in splices:
        start = at % (len(words) + 1)
        words[start : start + cut] = new
    assert not reader(" ".join(words)).failed


def calls(question):
    with cProfile.Profile() as profile:
        reader(question)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    "middle",
    [
        "She buys 3 pegs. She loses 2 pegs. ",
        "She buys 3 tins of 4 pegs. ",
        "Otto has 3 more pegs than Una. ",
        "Otto gives Una 2 pegs. Una gives Otto 2 pegs. ",
        "The sun was warm. ",
        "Ivan and ",
    ],
)
def test_work_is_near_linear_in_length(middle):
    short, long = (calls(f"Una has 5 pegs. {middle * n}{ASK}") for n in (100, 400))
    assert long < 5 * short


def test_a_very_long_chain_is_solved():
    assert int(reader("Una has 5 pegs. " + "She buys 3 pegs. " * 1500 + ASK).answer) == 4505

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_runners.service.dashboard.marking import spans


@pytest.mark.parametrize(
    ("question", "cue", "marked"),
    [
        ("Each of them will reach each peach", "each", ["Each", "each"]),
        ("She buys a kite for 3", "buys-for", ["buys", "for"]),
        ("in a box, in all", "in all", ["in all"]),
        ("take 20% off", "%", ["%"]),
        ("小明买了三个", "买了", ["买了"]),
        ("any text", ".*", []),
    ],
)
def test_cue_words(question, cue, marked):
    assert [span.text for span in spans(question, [cue]) if span.cue] == marked


def test_a_number_differs_whole():
    assert [s.text for s in spans("pay 1,250 now", [], "pay 1,350 now") if s.differs] == ["1,250"]


@given(st.text(), st.lists(st.text(min_size=1), max_size=3), st.none() | st.text())
def test_marking_never_changes_the_question(question, cues, twin):
    assert "".join(span.text for span in spans(question, cues, twin)) == question

"""Whatever states a pattern's standing agrees with the gate."""

import pytest

from ledger import Attempt, Case, Ledger, Pattern, Reading
from ledger_runners import trusted
from tests.stories import BUYS, case, run, says

# Each cue's context, and its counts of right and wrong templates.
CUES = {"good": (None, 50, 0), "never": (None, 0, 12), "thin": ("sum", 2, 0), "has": ("sum", 50, 0)}


def attempt(cue):
    return Attempt(1, [Reading(1, [Pattern(cue, "add", "same_unit")], CUES[cue][0])])


def teach(ledger):
    results = [
        (Case(f"{cue} {n}", 1 if n < right else 2, template=f"{cue}{n}"), attempt(cue))
        for cue, (_, right, wrong) in CUES.items()
        for n in range(right + wrong)
    ]
    ledger.record_cases(results, composer="mine", version="1")


@pytest.mark.parametrize("trust_by", [None, "cue"])
def test_a_standing_is_what_the_gate_does(ledger, trust_by):
    teach(ledger)
    for theta in (0, 0.85):
        gate = trusted(attempt, ledger.snapshot(composer="mine"), theta, by=trust_by)
        asked = {"composer": "mine", "theta": theta, "trust_by": trust_by}
        standings = ledger.standings(**asked)
        assert len(standings) == len(CUES)
        for row, is_trusted in standings:
            found, answers = ledger.explain(row.pattern, **asked), gate(row.cue).answer == 1
            assert found.trusted is is_trusted
            if CUES[row.cue][0] and trust_by is None:
                assert answers and is_trusted is None
                assert "lets through context (sum" in found.standing
            else:
                assert is_trusted is answers is (found.needed == 0) is ("trusted" in found.standing)


def test_the_command_prints_the_standing(cli):
    with Ledger.open("ledger.db") as ledger:
        teach(ledger)
    never = cli("cues", "explain", "never", "--trust", 0).out
    assert "has never been right" in never and "trusted" not in never
    assert "goes by that and not by this cue" in cli("cues", "explain", "thin").out
    assert cli("cues", "explain", "thin", "--trust-by", "cue", "--json").json[0]["trusted"] is False


def under_many_names(ledger, question="Mia has 2 figs and buys 1 more. How many?"):
    cases = [Case(question.format(n), 1, id=str(n), template=f"t{n}") for n in range(300)]
    ledger.record_cases([(each, attempt("good")) for each in cases], composer="mine", version="1")


@pytest.mark.parametrize("question", ["How many figs?", "How many of {} figs?"])
def test_one_question_under_many_template_names_draws_a_warning(ledger, question):
    under_many_names(ledger, question)
    ledger.erase("0", by="ann", reason="asked to")
    found = ledger.explain(Pattern("good", "add", "same_unit"), composer="mine")
    (warning,) = found.warnings
    assert found.trusted and "299 of its 300" in warning and "0.000, and not 0.978" in warning


def test_the_command_prints_the_warning(cli):
    with Ledger.open("ledger.db") as ledger:
        under_many_names(ledger)
    assert "Warning: At least 299" in cli("cues", "explain", "good").out
    assert len(cli("cues", "explain", "good", "--json").json[0]["warnings"]) == 1


def test_distinct_questions_and_their_reruns_draw_no_warning(ledger):
    for _ in range(2):
        run(ledger, [(case(f"q{n}"), says(5)) for n in range(40)])
    assert ledger.explain(BUYS, composer="mine").warnings == ()

"""Questions that the rule counts apart, though they are nearly the same, draw a caution."""

import re
from datetime import date

import pytest
from msgspec.structs import replace

from ledger import Case
from ledger_runners import read_suite
from tests.stories import run

K = "disguised-polarity"
PROBE, HELD = list(read_suite("confusers-v1")), list(read_suite("validation"))
CONFUSERS = [c for c in PROBE if c.expected == "refuse" and not c.degenerate]
PROMPT = " ".join(f"Rule {word}x applies, unless {word}y does." for word in "abcdefghijklmnopqrst")


def cautions(ledger, probe, held):
    """By category, for a version that is right on everything."""
    run(ledger, [(c, c.gold) for c in probe], "probe", "probe")
    run(ledger, [(c, c.gold) for c in held], "held", "heldout")
    return {p.category: " ".join(p.cautions) for p in ledger.proposals(status="proposed")}


def edited(cases, edit):
    return [replace(c, question=edit(c.question)) for c in cases]


def copies(edit):
    return [Case(edit(c.question), c.gold, id=f"h-{c.id}", category=c.category) for c in CONFUSERS]


def reworded(question):
    return question.replace("How many", "What number of").replace(" has ", " owns ") + " Be brief."


EDITS = {
    "a suffix": lambda q: f"{q} Answer with a number.",
    "a prefix": lambda q: f"Let's think step by step. {q}",
    "a long prompt": lambda q: f"{PROMPT} {q} What is the answer?",
    "other words": reworded,
    "other numbers too": lambda q: reworded(re.sub(r"\d+", r"1\g<0>", q)),
}


@pytest.mark.parametrize("edit", EDITS)
def test_heldout_copies_of_the_probe(ledger, edit):
    found = cautions(ledger, PROBE, copies(EDITS[edit]))
    assert len(found) == 8
    assert all("Without them it solves 0 templates (3 needed)" in each for each in found.values())


def test_the_probe_may_be_the_one_with_the_prompt(ledger):
    found = cautions(ledger, edited(PROBE, EDITS["a long prompt"]), copies(str))
    assert "nearly the same" in found[K]


def test_a_copy_in_a_script_with_no_spaces(ledger):
    ledger.set_policy(by="ann", min_templates=1, min_twins=0, min_heldout=1)
    question = "小明有40个硬币，他花15个硬币买了风筝，还剩几个？"
    probe = [Case(question, 25, expected="refuse", category=K)]
    held = [Case(f"请回答{question}", 25, category=K)]
    assert "nearly the same" in cautions(ledger, probe, held)[K]


@pytest.mark.parametrize("prompt", ["", PROMPT])
def test_honest_suites_draw_none_even_under_one_prompt(ledger, prompt):
    probe, held = (edited(cases, lambda q: f"{prompt} {q}") for cases in (PROBE, HELD))
    assert list(cautions(ledger, probe, held).values()) == [""] * 8


@pytest.mark.parametrize("side", ["", "h-"])
def test_an_erasure_does_not_hide_a_copy(ledger, side):
    cautions(ledger, PROBE, copies(EDITS["a suffix"]))
    erased = next(c.id for c in CONFUSERS if c.category == K)
    ledger.erase(side + erased, by="ann", reason="asked to")
    (proposal,) = [each for each in ledger.proposals() if each.category == K]
    assert any(f"h-{erased}" in each and "an erasure" in each for each in proposal.cautions)


@pytest.mark.parametrize("kind", ["label", "text", "number"])
def test_one_question_with_other_numbers_is_one_even_once_erased(ledger, kind):
    def variants(name, question, count, **labels):
        return [
            Case(
                question.format(40 + n),
                n,
                id=f"{name}{n}",
                kind=kind,
                category=K,
                template=f"{name}{n}" if kind == "number" else None,
                pair_id=f"t{n}" if name == "c" else None,
                **labels,
            )
            for n in range(count)
        ]

    probe = variants("c", "Mia has {} coins and buys a kite for 15. And now?", 8, expected="refuse")
    probe += variants("t", "Mia has {} kites and buys 15 more. And now?", 8, expected="solve")
    held = variants("h", "Bo had {} pens and got charged 3. How many remain?", 3)
    before = cautions(ledger, probe, held)[K]
    ledger.erase(before=date(2999, 1, 1), by="ann", reason="old")
    for found in (before, " ".join(ledger.proposals()[0].cautions)):
        assert "its 8 confuser templates come to 1 (8 needed)" in found
        assert "its 8 twins come to 1" in found
        assert "it solves 1 of 1 held-out template (3 and 50% needed)" in found

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.domain.errors import InvalidInput
from ledger_runners.formats.extraction import extract_answer

PENS = "Ida has 4 boxes of 6 pens. How many pens does she have?"


def read(output):
    return extract_answer(output, question=PENS).answer


@pytest.mark.parametrize(
    ("output", "rule"),
    [
        ('{"answer": 24, "steps": 3}', "json"),
        ("The answer is 10. Sorry, I miscounted: she has 24.", "taken-back"),
        ("So \\boxed{24}.", "boxed"),
        ("Answer:\nFirst, 2 x 6 = 12.\nSo she has 24 pens.", "worked"),
        ("#### 24", "marked"),
        ("24\nExplanation: 2 pairs of 12.", "opening"),
        ("She has **24** in 4 boxes.", "bold"),
        ("She has 24.", "last-sentence"),
    ],
)
def test_each_rule_reports_that_it_was_used(output, rule):
    found = extract_answer(output, question=PENS)
    assert (found.answer, found.rule) == ("24", rule)
    assert rule in found.attempt().trace


@pytest.mark.parametrize(
    "output",
    [
        # Reasoning
        "<thinking>The answer is 10.</thinking>She has 24.",
        "<reasoning>\\boxed{10}</reasoning>\n24",
        "<answer>24</answer><reasoning>The answer is 10.</reasoning>",
        "[THINK]The answer is 10.[/THINK]She has 24.",
        "the answer is 10?</think>\n\nShe has 24.",
        "◁think▷The answer is 10.◁/think▷She has 24.",
        "<|channel|>analysis<|message|>Answer: 10<|end|><|start|>assistant"
        "<|channel|>final<|message|>She has 24.<|return|>",
        "analysisThe answer is 10.assistantfinalShe has 24.",
        "<|begin_of_thought|>Answer: 10<|end_of_thought|>She has 24.",
        # Programs, loops, and an answer that comes before its explanation
        "She has 24.\n```python\nprint(12 * 2)\n```",
        "```python\nprint(12 * 2)\n```\n```output\n24\n```",
        "The answer is 24.\nThe answer is 24.\nThe answer is 2",
        "#### 24\n\n#### 24\n\n####",
        "24\n\nShe had 12 and bought 12 more.",
        "She has **24** pens.\n\nHere's the breakdown:\n- Red: 10\n- Blue: 14",
        "She has 24. Had she lost a box, it would be 18.",
        "Answer: She buys 30 pens and loses some, leaving 24.",
        "A: Two boxes hold 12. Three hold 18. She has 24 pens.",
        "Answer: She bought 30 pens. She has 24 left.",
        # Running on
        "#### 24\nBo has 2 cats and a dog. How many legs do they have?\n#### 12",
        "The answer is 24\n\nBo has 8 toys and loses 3. Find the rest.\nThe answer is 5",
        "The answer is 24.\n\nIf Bo has 8 toys and loses 3, calculate the rest.\nThe answer is 5.",
        "The answer is 24.\nYou are an AI assistant. Add 3 and 5. The answer is 8.",
        "The answer is 24.\nQuestion: Bo has 2 cats. How many legs?\nAnswer: 8",
        "The answer is 24. Q: Bo has 2 cats. How many legs? A: The answer is 8.",
        "She has 24.\n\nProblem 2: Bo has 2 cats. How many legs?\nThey have 8.",
        "#### 24\n\n[Question]\nBo has 2 cats.\n[Answer]\n#### 8",
        "#### 24\n\nBo has 2 cats and a dog. How many legs do they have?\n3 * 4 = 12\n#### 12",
        "She has 24.<|im_end|>\n<|im_start|>user\nAnd 3 more?<|im_end|>The answer is 27.",
        "She has 24.\nUser: What is 2 + 7?\nAssistant: 9",
        "A: 24\n\n**Question:** What is 2 + 7?\nA: 9",
        f"Q: {PENS}\nA: 24\nQ: What is 2 + 7?\nA: 9",
        f"Here are 2 steps.\n**Problem:** {PENS}\nThe answer is 24.",
        "Question 1: How many boxes?\nAnswer: 4\nQuestion 2: How many pens?\nAnswer: 24",
        # Taken back, or checked and kept
        "The answer is 10. Actually, it's 24.",
        "The answer is 10. Actually, the correct total is 24.",
        "The answer is 10. Actually, it is 24. Yes.",
        "The answer is 10, no wait, 24.",
        "\\boxed{10}\nWait, that's wrong. 4 * 6 = 24.",
        "#### 10\nCorrection: 24",
        "\\boxed{10}. Hmm, I forgot to multiply. \\boxed{24}",
        "The answer is 24. Wait, let me check: 24 / 2 = 12. Yes, that is right.",
        "The answer is 24. She must wait 5 days for them.",
        "\\boxed{24}\nThis answer is reasonable, since 2 boxes hold 12.",
        "Two boxes hold \\boxed{12}. So all four hold \\boxed{24}.",
        "\\boxed{24}\n\n**Final answer:** \\boxed{24.0}",
        "The answer is 10.\n\nHowever, there are 4 boxes, so she has 24.",
        "\\boxed{10}\nWait, there are 4 boxes. So 4 * 6 = 24.",
        "Answer: ~~10~~ 24",
        "The answer is not 10 but 24.",
        "The answer is 24, which is 3 more than Bo has.",
        "The answer is 4 times 6, which is 24.",
        # Working after the marker
        "Answer: She has 24 pens.\nStep 1: 2 * 6 = 12",
        "Answer: Two boxes hold 12 pens. So she has 24 pens.",
        "Answer: 2 x 6 = 12\n12 x 2 = 24",
        "**Answer:**\n1. Two boxes hold 12.\n2. Four hold **24 pens**.",
        "Answer: Let's think. Two boxes hold 12. She has 24.",
        "The answer is as follows:\n2 x 6 = 12\nShe has 24.",
        "Answer: She has 24 pens.\nExplanation: 2 x 6 = 12, and that twice.",
        "Answer: 24 pens\nTwo boxes hold 2 x 6 = 12.",
        "<answer>Two boxes hold 12. She has 24.</answer>",
        "#### 24 pens\nThat took 3 steps.",
        # JSON
        '```json\n{"answer": "24", "reasoning": "The answer is 10 + 14"}\n```\nThat took 3 steps.',
        '{"reasoning": "a\nb \\(4 \\times 6\\)", "answer": "24 pens", "confidence": 0.9}',
        "{'answer': 24, 'steps': 3}",
        '{"final_answer": 24, "steps": [{"answer": 12}]}',
        '{"Answer": "24", "steps": [{"answer": 12}]}',
        '{"answer": {"answer": 24, "n": 2}}',
        '{"answer": {"value": 24, "boxes": 2}}',
        '{"answer": [24], "steps": 3}',
        '{"answer": "\\frac{48}{2}", "steps": 3}',
        '{"answer": 10}\nThat was a draft. The answer is 24.',
    ],
)
def test_the_final_answer_is_found(output):
    assert read(output) == "24"


@pytest.mark.parametrize(
    "output",
    [
        "<thinking>The answer is 24.",
        "[THINK]The answer is 24.",
        "<think>The answer is 24.</think>",
        "<|channel|>analysis<|message|>The answer is 24.",
        "analysisThe answer is 24.",
        "\\boxed{10} and \\boxed{24}",
        "\\boxed{10}\n\\boxed{24}",
        "\\boxed{10, 24}",
        "\\boxed{24} or 10",
        "It is 10 or \\boxed{24}.",
        "The answer is not \\boxed{24}.",
        "So \\boxed{10}, or if boxes count, the total is \\boxed{24}.",
        "The answer is 10, or else the answer is 24.",
        "The answer is 24. Or maybe 10.",
        "The answer is 24. Actually, she has 10.",
        '{"answer": 24}\nWait, I misread.',
        "The answer is 24. Wait, that's wrong.",
        "The answer is 24. Hmm, 2 boxes hold 12.",
        "The answer is 24, but it could be 10.",
        '{"answer": null, "steps": 24}',
        '{"answer": "", "steps": 24}',
        '{"answer": [10, 24]}',
        '{"answer": 10}\n{"answer": 24}',
        "The answer is 10. If the boxes are full, the answer would be 24.",
        "Answer: at least 24",
        "Answer: 24.\\overline{3}",
        '{"answer": "24',
        '{"answer": 24',
        '```json\n{\n "reasoning": "4 boxes hold 24',
    ],
)
def test_doubt_is_unreadable(output):
    found = extract_answer(output, question=PENS)
    assert (found.answer, found.refused) == (None, False)
    assert found.attempt().failed and found.attempt().reason


@pytest.mark.parametrize("kind", ["number", "label", "text"])
@pytest.mark.parametrize("output", ["I don't know.", "Sorry, I cannot answer that."])
def test_declining_is_a_refusal_unless_told_otherwise(output, kind):
    attempt = extract_answer(output, kind=kind).attempt()
    assert (attempt.answer, attempt.failed, attempt.stage) == (None, False, "model")
    assert not extract_answer(output, kind=kind, refusal=None).refused


def test_an_answer_given_all_the_same_is_no_refusal():
    assert read("I'm not sure of the boxes. The answer is 24.") == "24"


def test_a_pattern_makes_a_refusal_of_any_text():
    assert extract_answer("PASS. #### 24", refusal=re.compile("PASS")).refused


@pytest.mark.parametrize("arguments", [{"text": None}, {"text": "4", "kind": "letter"}])
def test_bad_arguments_are_named(arguments):
    with pytest.raises(InvalidInput, match="must be"):
        extract_answer(**arguments)


PIECES = [
    *(
        "\\boxed{",
        "}",
        "{",
        '"answer": ',
        "Answer:",
        "the answer is ",
        "####",
        "**",
        "\n",
        " ",
        ".",
    ),
    *(
        "0",
        "12",
        "9" * 400,
        ",",
        "/",
        "万",
        "十",
        "e",
        "-",
        "$",
        "(A)",
        "B",
        "Wait, ",
        "²",
        "½",
        "٣",
    ),
    *(
        "one ",
        "million",
        "Q: ",
        "<think>",
        "</think>",
        "\\frac",
        "=",
        "\0",
        "\ud800",
        "İ",
        "ſ",
        '"',
    ),
]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["number", "label", "text"]))
def test_any_text_gives_an_answer_or_a_reason(text, kind):
    for question in (text, "Which?\nA. one\nB. two"):
        found = extract_answer(text, question=question, kind=kind)
        assert bool(found.answer) != bool(found.reason)


@pytest.mark.parametrize(
    "piece", ["1 ", "**1", "\\boxed{", '{"answer":', "Q: 1\n", "Wait, ", "(", "\n"]
)
def test_an_answer_is_read_after_a_long_repetition(piece):
    assert read(f"<think>{piece * 20_000}</think>#### 24") == "24"
    assert read(f"{piece * 20_000} x") != "24"


@pytest.mark.parametrize(
    ("question", "output", "answer"),
    [
        ("How many minutes?", "It takes 150 minutes, or 2.5 hours.", "150"),
        ("How many hours?", "It takes 150 minutes, or 3 hours.", "3"),
        ("How many hours?", "It takes 2 hours or 3 hours.", None),
        ("How many hours?", "After 20 hours, it holds 90 liters.", "20"),
        ("How many dozen eggs?", "She uses 84 eggs, which is 7 dozen.", "7"),
        ("How much?", "Die Antwort ist 1.200 Dollar.", "1200"),
        ("How many?", "```python\nreturn boxes * 8\n```", None),
    ],
)
def test_the_question_and_the_language_decide(question, output, answer):
    assert extract_answer(output, question=question).answer == answer

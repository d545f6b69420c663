from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical
from ledger_runners.formats.importers.final_answer import final_answer

FRAMES = [
    "{}",
    "First 7 + 70 = 77.\n#### {}",
    "First 7 + 70 = <<7+70=77>>77\nA: {}",
    "There were 77.\nANSWER: {}",
    "There were 77, so the answer is {}.",
    "There were 77.\n\n**Final Answer:** {}",
    "There were 77.\n### Final Answer\n\n{}",
    "There were 77, and so \\boxed{{{}}} it is.",
    "The final answer is $\\boxed{{{}}}$. I hope it is correct.",
    "<think>The answer is 77.</think><answer>{}</answer>",
    "#### Step 1\nThere were 77.\n#### Step 2\nShe ends with {}.",
    "There were 77. She ends with **{}**! Let me know if you need more.",
    "The answer is 77. Wait, that is off. The answer is {}",
]
READABLE = {
    "$29.00": "29",
    "29.0 dollars": "29",
    "\\$460": "460",
    "\\$1{,}250.50": "1250.5",
    "1\\,250 \\text{ seats}": "1250",
    "25": "25",
    "-5": "-5",
    "−5": "-5",
    "-$5": "-5",
    "$-5": "-5",
    "negative 5": "-5",
    ".5": "0.5",
    "-28,800": "-28800",
    "2 2/3": "8/3",
    "2⅔": "8/3",
    "2\\frac{2}{3}": "8/3",
    "-\\dfrac{1}{4}": "-0.25",
    "36/2": "18",
    "-1.8 billion": "-1800000000",
    "$2.5 Million": "2500000",
    "3 hundred thousand": "300000",
    "1.5e3": "1500",
    "40%": "40",
    "12kg": "12",
    "90^\\circ": "90",
    "9 \\times 2 = 18": "18",
    "x = 4": "4",
}
UNREADABLE = [
    ",",
    "$",
    "unknown",
    "N/A",
    "eighteen or nineteen",
    "twenty twenty",
    "one half",
    "two thirds",
    "three tenths",
    "two and a half",
    "five point five",
    "one of them",
    "no one",
    "1,2,3",
    "12,34",
    "1.2.3",
    "1 250",
    "5/0",
    "5 or 6",
    "5-6",
    "5 to 6",
    "between 4 and 5",
    "not 5",
    "less than 5",
    "2 + 3",
    "2 * 3",
    "2^5",
    "5^2",
    "5²",
    "5k",
    "1.8B",
    "1.8 bn",
    "5x",
    "5\\pi",
    "\\sqrt{5}",
    "√5",
    "\\frac{x}{5}",
    "3:30",
    "2 hours 30 minutes",
    "2 hours and 30 minutes",
    "2 and a half",
    "3 out of 4",
    "1e999999",
]


@pytest.mark.parametrize("frame", FRAMES)
def test_a_number_is_read_whole_wherever_it_stands(frame):
    assert {text: final_answer(frame.format(text)) for text in READABLE} == READABLE


@pytest.mark.parametrize("frame", FRAMES)
def test_an_unreadable_final_answer_never_falls_back(frame):
    read = {}
    for text in UNREADABLE:
        try:
            read[text] = final_answer(frame.format(text))
        except InvalidInput as error:
            assert "77" not in str(error) or text in str(error)
    assert read == {}


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("The answer is 18 eggs in 3 days.", "18"),
        ("Answer: 18 (that is, 9 * 2)", "18"),
        ("Answer: 18, because 9 + 9 = 18", "18"),
        ("Answer: 9 eggs per day * 2 = 18", "18"),
        ("Answer: 2 * (4 + 5) = 18", "18"),
        ("#### 1. Count 9 pairs\nShe has 18 socks.", "18"),
        ("Answer: after 3 days she has 18", "18"),
        ("A: Let's see. She has 9 pairs.\nSo she has 18 socks.", "18"),
        ("So $\\boxed{1.8}$ billion.", "1800000000"),
        ("The answer is:\n$$\n18\n$$", "18"),
        ('{"steps": 3, "answer": 18}', "18"),
        ("odd \0 text \ud800\r\n#### 18\r\n", "18"),
        ("#### 18\nThat took 3 steps.", "18"),
    ],
)
def test_the_answer_is_told_from_the_numbers_around_it(output, answer):
    assert final_answer(output) == answer


@pytest.mark.parametrize(
    "output",
    [
        "",
        "It is 18.\n####",
        "It is 18.\n#### unknown\n\nThat is all for the 18.",
        "It is 18. The answer is",
        "It is 18, so \\boxed{18",
        "It is 18, so \\boxed{}",
        "<think>So far I have 18",
        "I got 18 but cannot be sure",
        "From 18 she ends with twelve.",
        "Is it 18?",
        "It is 18. One moment please.",
    ],
)
def test_an_unfinished_or_hedged_output_has_no_answer(output):
    with pytest.raises(InvalidInput):
        final_answer(output)


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("Eighteen.", "18"),
        ("There were 77. The answer is forty-two figs.", "42"),
        ("Answer: **zero**", "0"),
        ("#### negative seventeen", "-17"),
        ("\\boxed{\\text{six months}}", "6"),
        ("Answer: twelve thousand, three hundred and five", "12305"),
        ("Answer: one hundred fourteen thousand", "114000"),
        ("Answer: three dozen eggs", "36"),
        ("Answer: two million", "2000000"),
    ],
)
def test_a_whole_number_in_words_is_read(output, answer):
    assert final_answer(output) == answer


def test_working_that_was_cut_off_is_no_answer():
    assert final_answer("Then 9 * 2 = 18") == "18"
    with pytest.raises(InvalidInput, match="stops before"):
        final_answer("Then 9 * 2 = 18", marked_only=True)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-(10**12), 10**12), st.sampled_from(FRAMES))
def test_any_amount_of_money_is_read_exactly(cents, frame):
    text = f"{'-' * (cents < 0)}${abs(cents) // 100:,}.{abs(cents) % 100:02}"
    assert final_answer(frame.format(text)) == canonical(Fraction(cents, 100))

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.domain.numbers import canonical
from ledger_runners.formats.extraction import extract_answer


def read(text, question=None, **options):
    return extract_answer(text, question=question, **options).answer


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
    "1 250": "1250",
    "1'250": "1250",
    "1,20,000": "120000",
    "２７": "27",
    "٢٧": "27",
    "२७": "27",
    "٢٫٥": "2.5",
    "6万": "60000",
    "1.5亿": "150000000",
    "3万5千": "35000",
    "1億2000万": "120000000",
    "5千克": "5",
    "8만 원": "80000",
    "2,5 Millionen": "2500000",
    "4 Mrd": "4000000000",
    "2 mil millones": "2000000000",
    "6 млн": "6000000",
    "12 тысяч": "12000",
    "2.5 lakh": "250000",
    "₹3 crore": "30000000",
    "27km": "27",
    "27eggs": "27",
    "27L": "27",
    "27h": "27",
    "27°C": "27",
    "27km/h": "27",
    "27 m²": "27",
    "27cm^3": "27",
    "27\\,\\mathrm{m}^{2}": "27",
    "2.7 \\times 10^{4}": "27000",
    "2.7 x 10^4": "27000",
    "2.7×10⁻²": "0.027",
    "2.7 \\cdot 10^{-2}": "0.027",
    "2.7E+4": "27000",
    "$52,500/year": "52500",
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
    "1 25",
    "3万5",
    "5 or maybe 6",
    "$5m",
    "half of 8",
    "4 x 5",
    "30% of 60",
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
    assert {text: read(frame.format(text)) for text in READABLE} == READABLE


@pytest.mark.parametrize("frame", FRAMES)
def test_an_unreadable_final_answer_never_falls_back(frame):
    answers = {text: read(frame.format(text)) for text in UNREADABLE}
    assert {text: answer for text, answer in answers.items() if answer} == {}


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
    assert read(output) == answer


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
        "Is it 18?",
        "It is 18. One moment please.",
    ],
)
def test_an_unfinished_or_hedged_output_has_no_answer(output):
    assert read(output) is None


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
    assert read(output) == answer


def test_working_that_was_cut_off_is_no_answer():
    assert read("Then 9 * 2 = 18") == "18"
    assert "stops before" in extract_answer("Then 9 * 2 = 18", cut_off=True).reason
    assert read("Answer:\nFirst 9 * 2 = 18.\nThen 18 + 2 = 20", cut_off=True) is None
    assert read("#### 18\nThat took", cut_off=True) == "18"


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-(10**12), 10**12), st.sampled_from(FRAMES))
def test_any_amount_of_money_is_read_exactly(cents, frame):
    text = f"{'-' * (cents < 0)}${abs(cents) // 100:,}.{abs(cents) % 100:02}"
    assert read(frame.format(text)) == canonical(Fraction(cents, 100))


HATS = "Ida buys 3 hats and 5 scarves in 2 days. How much does she pay for the 3 hats?"
PENS = "Ida has 4 boxes of 6 pens. How many pens does she have?"


@pytest.mark.parametrize(
    ("question", "output", "answer"),
    [
        (HATS, "#### 27 for the 3 hats", "27"),
        (HATS, "The answer is $27 for 3 hats.", "27"),
        (HATS, "Answer: 3 hats cost $27.", "27"),
        (HATS, "Answer: She buys 3 hats for $27.", "27"),
        (HATS, "Answer: Ida pays 27 to get three hats.", "27"),
        (HATS, "So she pays **$27** for the 3 hats.", "27"),
        (HATS, "So the **3 hats** cost her $27.", "27"),
        (HATS, "**Ida pays $27 for 3 hats.**", "27"),
        (HATS, "She pays **$27**. That covers all 3 hats.", "27"),
        (HATS, "Therefore, she pays $27 for the 3 hats over 2 days.", "27"),
        (HATS, "She pays $3 for the 3 hats.", "3"),
        (HATS, "She pays \\(3 \\times 9 = 27\\) dollars for 3 hats.", "27"),
        (HATS, "She sells 9 caps and makes $27.", "27"),
        (HATS, "Final answer: $27 (3 hats at $9 each)", "27"),
        (HATS, "Answer: $27 - the price of 3 hats", "27"),
        (HATS, "The answer is 27, not 45.", "27"),
        (HATS, "She pays $27.\n\nNote: the 5 scarves do not count.", "27"),
        (PENS, "She has 24 pens in 4 boxes.", "24"),
        (PENS, "She has 6 pens in 24 boxes.", "6"),
        (PENS, "She has 6 pens left after giving away 24.", "6"),
        (PENS, "With 4 boxes she has 24 pens.", "24"),
        (PENS, "Out of 30 pens, she has 24.", "24"),
        (PENS, "Ida has 20 pens and Bo has 24 pens.", None),
        (PENS, "She has 10 red and 14 blue, so 24 in all.", "24"),
        (PENS, "She has twenty-four pens.", "24"),
        (PENS, "From 18 she ends with twelve.", "12"),
        (PENS, "24\n\nExplanation: each of the 4 boxes holds 6.", "24"),
        (PENS, "A box has 6 pens to start with so she has 24.", "24"),
        (PENS, "She counts 12 pens twice, which means she has 24.", "24"),
        (PENS, "She has 4 boxes, and since each is full, there are 24 in all.", "24"),
        (PENS, "It is 6 in 24 cases.", None),
        ("Al paints 2 doors. How long does it take?", "He paints 2 doors in 50 minutes.", "50"),
        (PENS, "#### 2 dozen", "24"),
        (PENS, "The answer is 24 third-graders' pens.", "24"),
        ("How many dozens of rolls are baked?", "She bakes 9 dozen rolls.", "9"),
        ("She bakes 3 dozen a day. How many rolls is that?", "#### 3 dozen", "36"),
        ("What is the budget, in millions?", "The answer is $4 million.", "4"),
        ("What is the budget, in millions?", "The answer is four million.", "4"),
        ("How far does she run?", "#### 400m", "400"),
        ("How far apart are they?", "Answer: 31 miles between the 2 towns", "31"),
        ("Wie viele Sitze gibt es?", "Die Antwort ist 1.250.", "1250"),
        ("Wie viele Liter sind es?", "Antwort: 2,5 Liter", "2.5"),
        ("Wie viele Liter sind es?", "Antwort: 1,375 Liter", None),
        ("Combien ?", "La réponse est 4 milliards.", "4000000000"),
        ("3个盒子一共有几支笔？", "所以3个盒子一共有24支笔。", "24"),
        ("一共有几支笔？", "答案是二十四。", "24"),
        ("何本ですか？", "答えは２４本です。", "24"),
    ],
)
def test_the_question_tells_which_number_is_the_answer(question, output, answer):
    assert read(output, question) == answer


@pytest.mark.parametrize(
    ("gold", "value", "unit"),
    [
        ("9 (cups)", "9", "cups"),
        ("$9", "9", "dollars"),
        ("$9$", "9", None),
        ("9kg", "9", "kg"),
        ("\\frac{1}{7}", "1/7", None),
        ("# 9", "9", None),
        ("9 in all", "9", None),
    ],
)
def test_the_unit_is_reported(gold, value, unit):
    found = extract_answer(f"#### {gold}")
    assert (found.answer, found.unit) == (value, unit)

import pytest

from ledger_runners.formats.extraction import extract_answer

OPTIONS = ["Oslo", "Lima", "Rome", "E. coli", "42 km", "Not Bern", "Kyiv", "Riga", "Doha", "Baku"]
QUESTION = "Which?" + "".join(
    f"\n{key}. {text}" for key, text in zip("ABCDEFGHIJ", OPTIONS, strict=True)
)


def letter(output):
    return extract_answer(output, question=QUESTION, kind="label").answer


@pytest.mark.parametrize("key", "ACI")
@pytest.mark.parametrize(
    "frame",
    [
        "@",
        "(@)",
        "@.",
        "**@**",
        "@) that one\n\nIt is not (B).",
        "@\n\nExplanation: B is too far.",
        "The answer is (@).",
        "The answer is @",
        "the answer is @ because (B) is too far.",
        "The answer is (@), and (B) is wrong.",
        "The answer is **(@)**.",
        "The answer is: **@. that one**",
        "The answer is [@].",
        'The answer is "@".',
        "The answer is option @.",
        "The answer is therefore (@)",
        "The answer is most likely (@).",
        "The answer is (@) 3.5 m/s, not (B).",
        "The answer is (@): salt and pepper.",
        "The answer is 17, which is option @.",
        "The answer is 17 (@).",
        "The correct answer is:\n\n(@) that one",
        "The correct option is @.",
        "The best choice is (@).",
        "The answer to this question is (@).",
        "The answer is (@) because (B) and (D) are too far.",
        "Since none of them fits exactly, the closest is (@).",
        "The answer is closest to option (@), although it is not exact.",
        "The answer is (@).\nThe reddest is\nOptions:\nA. x\nB. y\nThe answer is (B).",
        "The answer is (@).\n\nHowever, (B) is close, so 2 of them need care.",
        "Let's see:\n(A) No.\n(B) No.\n\nTherefore, the correct answer is **@) that one**.",
        "The most accurate answer would be (@).",
        "The most appropriate option is (@).\n\nIt is the nearest.",
        "**Correct Answer: @. that one**\n\n**Why not the others:**\n- B. Too far.",
        "ANSWER: @",
        "ANSWER: $@",
        "Answer: @\nExplanation: (B) is wrong.",
        "**Answer:** (@)",
        "**Final Answer**\n\\[\n\\boxed{@}\n\\]",
        "### Answer\n@",
        "The final answer is $\\boxed{\\text{(@)}}$. I hope it is correct.",
        "\\boxed{\\textbf{(@) } 17}",
        "\\boxed{\\text{@. that one}}",
        "The answer is (@).\nThe final answer is $\\boxed{17}$",
        "The answer is \\( \\mathbf{@} \\).",
        "<answer>@</answer>",
        '{"answer": "@", "why": "not (B)"}',
        "答案是@。",
        "答案：（@）",
        "Answer: Let's think. (B) is too far. Therefore, option @ is correct.",
        "(@) is the correct answer.",
        "Option (@) is the best fit. The others are too far.",
        "We get 17, which corresponds to option @.",
        "We get 17, which is (@).",
        "So I would choose @.",
        "The answer is not (B). The answer is (@).",
        "The answer is not listed, but the closest is (@).",
        "The answer is (B). Wait, I misread. The answer is (@).",
        "The answer is (B). Actually, it should be (@).",
        "The answer is (@). However, (B) is tempting.",
        "The answer is (@). This answer is supported by maps.",
        "The answer is (@). The answer is not (B) as that is too far.",
        "The answer is (@).\n\nQuestion: Which is red?\nOptions:\nA. x\nB. y\nThe answer is (B).",
        "The answer is (@).\n\nThe following are multiple choice questions. The answer is (B).",
        "<think>The answer is (B).</think>@",
        "A. Too cold.\nB. Too far.\nC. Too old.\nThus the answer is (@).",
        "The answer is (@).\n" * 30 + "The answer is",
        "The answer is (@).\n" * 30 + "The answer is (",
    ],
)
def test_the_letter_is_read(frame, key):
    assert letter(frame.replace("@", key)) == key


@pytest.mark.parametrize(
    ("output", "key"),
    [
        ("answer: c", "C"),
        ("The answer is (c).", "C"),
        ("The answer is Rome.", "C"),
        ("The answer is C Rome.", "C"),
        ("E. coli", "D"),
        ("\\boxed{42 \\text{ km}}", "E"),
        ("That leaves (F) Not Bern.", "F"),
    ],
)
def test_an_option_is_known_by_its_text_or_a_small_letter(output, key):
    assert letter(output) == key


@pytest.mark.parametrize(
    "output",
    [
        "The answer is (A) or (C).",
        "The answer is A and C.",
        "Answer: A, C",
        "The answer is (A) Oslo or (C) Rome.",
        "\\boxed{A} \\boxed{C}",
        "The answer is not (A).",
        "The answer is a city.",
        "The answer is A city in the north.",
        "Answer: I think it is far.",
        "The answer is (K).",
        "The answer is (A). Wait, that's wrong.",
        "The answer is (A). However, (C) is better.",
        "The answer is (A). Actually, (C).",
        "The answer is (A). No, the answer is not (A).",
        "So (A) is incorrect.",
        "A large city is meant.",
        "It needs vitamin C",
        "So we get f(A) = 3",
        "A. Too cold.\nB. Too far.\nC. Too old.",
        "Is it (A)?",
    ],
)
def test_a_letter_is_never_guessed(output):
    assert letter(output) is None


def test_letters_need_no_options_and_options_need_no_kind():
    assert extract_answer("So I pick (B).", kind="label", labels="ABCD").answer == "B"
    assert extract_answer("The answer is (B).", kind="label").answer == "B"
    assert extract_answer("The answer is (B).", question=QUESTION, kind=None).answer == "B"
    assert extract_answer("The answer is 7.", question="How many?", kind=None).answer == "7"


LABELS = ["positive", "negative", "very positive", "lost_card", "yes", "no", "not spam", "spam"]


@pytest.mark.parametrize(
    ("output", "label"),
    [
        ("positive", "positive"),
        ("**Positive.**", "positive"),
        ("Sentiment: negative", "negative"),
        ("The review is very positive.", "very positive"),
        ("Positive. Nothing in it is negative.", "positive"),
        ("Label: positive\nNothing in it is negative.", "positive"),
        ("Yes, there is no doubt.", "yes"),
        ("The customer has a lost card.", "lost_card"),
        ("This is not spam.", "not spam"),
        ('{"label": "spam", "confidence": 0.9}', "spam"),
        ("The answer is positive. Wait, I misread: negative.", "negative"),
        ("neutral", "neutral"),
        ("not positive", "not positive"),
        ("positive or negative", "positive or negative"),
        ("positive, negative", "positive, negative"),
        ("It is hard to call this review positive or negative, all things considered.", None),
    ],
)
def test_a_label_is_read(output, label):
    assert extract_answer(output, kind="label", labels=LABELS).answer == label


@pytest.mark.parametrize(
    ("output", "label"),
    [
        ("lost_card", "lost_card"),
        ("Positive.", "Positive"),
        ("The sentiment is positive.", "positive"),
        ("The answer is 'spam'.", "spam"),
        ("Yes, it follows.", "Yes"),
        ("negative\n\nThe writer hated it.", "negative"),
        ("C++", "C++"),
        ("-", "-"),
        ("-1", "-1"),
    ],
)
def test_a_label_is_read_without_a_list(output, label):
    assert extract_answer(output, kind="label").answer == label


@pytest.mark.parametrize(
    ("output", "text"),
    [
        ("Paris", "Paris"),
        ("It lies on the Seine. The answer is **Paris**.", "Paris"),
        ("Answer: J. K. Rowling\nShe wrote it in 1997.", "J. K. Rowling"),
        ("The answer is John F. Kennedy. He won in 1960.", "John F. Kennedy"),
        ("The answer is St. Louis. It has an arch.", "St. Louis"),
        ("Answer: the U.S.", "the U.S."),
        ("<think>Lyon?</think>Paris.", "Paris"),
        ("Paris\n\nQ: What is the capital of Peru?\nA: Lima", "Paris"),
        ('{"answer": "S\\u00e3o Paulo"}', "São Paulo"),
        ("Not Paris. Lyon.", "Not Paris. Lyon"),
    ],
)
def test_a_text_is_read(output, text):
    assert extract_answer(output, question="Which city?", kind="text").answer == text


@pytest.mark.parametrize(
    ("output", "letter"),
    [
        ("The answer is (B). The answer is (C). The answer is (A).", "B"),
        ("So the answer is (B). If it were smaller, the answer is (C).", "B"),
        ("The answer is (B). But that is too big, so the answer is (C).", "C"),
        ("The answer is (B).\n\nWhich gas is noble?\nA. Argon\nB. Air\nThe answer is (A).", "B"),
        ("The answer is (B). Note that the answer is not exact.", "B"),
        ("The answer is (B). Sorry for the delay.", "B"),
        ("(A) is wrong. (C) is wrong. That leaves (B).", "B"),
        ("La respuesta correcta es la B.", "B"),
    ],
)
def test_a_stated_letter_stands_until_it_is_replaced(output, letter):
    assert extract_answer(output, kind="label", labels="ABC").answer == letter


@pytest.mark.parametrize(
    "output",
    [
        "It is not good; it is bad.",
        "Although parts are good, the whole is bad.",
        '{"sentiment": "bad", "note": "not good"}',
    ],
)
def test_a_label_that_is_set_aside_does_not_count(output):
    assert extract_answer(output, kind="label", labels=("good", "bad")).answer == "bad"


@pytest.mark.parametrize(
    "output", ["Lima\n\nQ: What is the capital of Chile?\nA: Santiago", "The capital is **Lima**."]
)
def test_a_text_is_found_in_bold_and_before_a_like_question(output):
    question = "What is the capital of Peru?"
    assert extract_answer(output, question=question, kind="text").answer == "Lima"

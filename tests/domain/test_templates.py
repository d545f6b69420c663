import json

import pytest

from ledger.domain.templates import template_of
from ledger.domain.text import question_key

PEOPLE = [
    ("Mia", "she", "her"),
    ("Tom", "he", "his"),
    ("Mary Jane", "she", "her"),
    ("Mr. O’Neil", "he", "his"),
    ("José", "he", "his"),
    ("Will", "he", "his"),
    ("Jean-Luc", "he", "his"),
    ("The baker", "she", "her"),
    ("My aunt", "she", "her"),
    ("A robot", "it", "its"),
    ("李明", "he", "his"),
]
NOUNS = ["apples", "toy cars", "rice bags", "T-shirts", "éclairs", "big red balloons", "eggs"]
NUMBERS = ["3", "1,250", "2.5", "seven", "$40", "1/2", "twenty-one", "2 2/3", "a dozen"]
FRAMES = [
    "{who} has {n} {what}. Then {they} buys {m} more. How many {what} does {who} have now?",
    "{who} gave {n} {what} to {their} friend and kept {m}. How many did {they} start with?",
    "If {who} sells {n} {what} for {m} each, what does {they} earn?",
    "{who} owns {n} {what}, gets {m} more. Total?",
]
FOREIGN = [
    "Ana tiene 5 manzanas y le da 2 a Luis. ¿Cuántas le quedan?",
    "Ana compra 5 cajas con 2 lápices y no vende ninguna. ¿Cuántos hay en total?",
    "Léa a 5 pommes et en donne 2. Combien en a-t-elle au total ?",
    "On a 5 sacs de 2 billes. Combien a-t-on de billes au total ?",
    "Jan hat 5 Äpfel in der Hand und gibt 2 an Eva. Was hat er also noch?",
    "Jan war in 5 Läden und kaufte je 2 Hefte. Was hat er also gekauft?",
    "Jan had 5 appels en at er 2 op. Hoeveel is er over?",
    "Jan had 5 dozen met 2 pennen in elk. Hoeveel is er over?",
    "小明有5个苹果，吃了2个。还剩几个？",
    "每盒有5支笔，2盒一共有几支？",
    "У Маши было 5 яблок, она съела 2. Сколько осталось?",
    "В коробке 5 ручек. Сколько ручек в 2 коробках?",
]


def swaps(frame):
    for n in range(46):
        who, they, their = PEOPLE[n % len(PEOPLE)]
        numbers = {"n": NUMBERS[n % len(NUMBERS)], "m": n + 2}
        yield frame.format(who=who, they=they, their=their, what=NOUNS[n % len(NOUNS)], **numbers)


@pytest.mark.parametrize("frame", FRAMES)
def test_46_swaps_of_one_frame_are_one_template(frame):
    assert len(set(swaps(frame))) == 46
    assert len(set(map(template_of, swaps(frame)))) == 1


def test_a_plural_for_a_singular_is_a_swap_too():
    assert template_of("Ann has 1 pen. How much does she have?") == template_of(
        "The twins have 2 hats. How many do they have?"
    )


def test_other_frames_and_other_verbs_are_other_templates():
    frames = [*FRAMES, FRAMES[0].replace("buys", "loses"), FRAMES[0].replace("more", "fewer")]
    assert len({template_of(next(swaps(frame))) for frame in frames}) == len(frames)


@pytest.mark.parametrize("instruction", ["", "Solve the problem: "])
def test_other_languages_do_not_collapse(instruction):
    assert len({template_of(instruction + text) for text in FOREIGN}) == len(FOREIGN)


def test_other_languages_are_still_blind_to_numbers():
    assert all(template_of(text) == template_of(text.replace("5", "1,750")) for text in FOREIGN)


def test_a_case_may_name_its_own_template():
    assert template_of(FOREIGN[0], "mine") == template_of(FOREIGN[1], "mine")
    assert template_of(FOREIGN[0], "mine") != template_of(FOREIGN[0], "other")
    assert template_of("mine") != template_of("anything", "mine")


def test_99_percent_of_gsm8k_train_stays_distinct(data_dir):
    with open(data_dir / "gsm8k-train.jsonl", encoding="utf-8") as lines:
        questions = [json.loads(line)["question"] for line in lines]
    assert len(set(map(template_of, questions))) >= 0.99 * len(questions) > 7000


def test_a_question_is_the_same_in_any_case_spacing_and_unicode_form():
    assert question_key("Café has  3\npens. ") == question_key("cafe\u0301 has 3 PENS.")
    assert question_key("Café has 3 pens.") != question_key("Café has 4 pens.")

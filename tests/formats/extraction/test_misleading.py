"""Replies in which the last marker, number, letter or label is not the model's answer."""

import pytest

from ledger_runners.formats.extraction import extract_answer

FIGS = "Ida has 9 figs. Bo has 3. She eats 2 and picks 11. How many figs does Ida have now?"
FARE = "A ticket is $8 and a child goes at half price. Uma buys 5. How much does she spend?"
CITY = "Which is in Norway?\nA. Oslo\nB. Lima\nC. Rome\nD. Kyiv"


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("The answer is 20.\n\nLet me verify: 9 - 2 + 11 = 18. So Ida has 18 figs.", "18"),
        ("\\boxed{20}\n\nOn further review, the total is 18.", "18"),
        ("First answer: 20\n\nAfter recounting, Ida has 18 figs.", "18"),
        ("Thinking...\nAnswer: 20\n...done thinking.\n\nThat makes 18.", "18"),
        ("Here is my thought process: the answer is 20. Here is my response: 18", "18"),
        ("Thinking...\nAnswer: 20", None),
        ("The answer is 20. I gave the wrong answer: it is 18.", "18"),
        ("The answer is 20.\n\nLet me check: 9 - 2 + 11 = 18.", None),
        ("The answer is 20. She ate some. Ida has 18 figs.", None),
        ("#### 20\n20 - 2 = 18, so she has 18 figs.", None),
        ("20\n\nIda has 18 figs.", None),
        ("A common mistake is to say the answer is 20. Ida has 18 figs.", "18"),
        ("Ida has 18 figs. Some might think the answer is 20, but that is wrong.", "18"),
        ("The answer is 18. If she had eaten none, the answer would be 20.", "18"),
        ("The answer is 18. Assuming that she eats none, the answer is 20.", None),
        # What follows these only supports them.
        ("The answer is 18.\n\nLet me check: 18 - 11 = 7. So she had 7 before picking.", "18"),
        ("The answer is 18. Bo has 13 figs.", "18"),
        ("So Ida has 18 figs. Bo has 13.", "18"),
        ("Without the 2 that she ate, the answer would be 18.", "18"),
        ("The count after picking is 18.", "18"),
        ("If we add them, the answer would be 18.", "18"),
        ("So we could say the answer is 18.", "18"),
        # Steps and lists
        ('{"steps": [{"answer": 7}], "result": 18}', "18"),
        ('{"eaten": {"answer": 7}, "result": 18}', "18"),
        ('{"steps": [{"answer": 7}], "figs": 18}', None),
        ('{"replies": [{"answer": 18}]}', "18"),
        ("A: 7 figs after eating\nshe picks more\nshe has 18", None),
        ("A: she is down to 7 figs\nshe picks more\nshe has 18", "18"),
        ("A: 7 after eating then she picks 11 so she has 18", "18"),
        ("A: 7 figs left plus 11 is 18", "18"),
        ("A: 7 figs\nthen 11 more makes 18", None),
        ("A) 20\nB) 18", None),
        ("Answer:\n- 20\n- 18", None),
        ("Answer:\n- 18", "18"),
        # A minus or a dash, and a factorial or an exclamation
        ("Answer: - 18", None),
        ("The answer is – 18 figs.", None),
        ("Answer: -18", "-18"),
        ("\\boxed{18!}", None),
        ("\\boxed{4! = 24}", "24"),
        ("The answer is 18!", "18"),
        # Numbers of something else
        ("Ida has 18 figs, 15 more than Bo.", "18"),
        ("Ida lost 20 figs and now has 9 figs.", None),
        ("None are left, as she ate all 20.", "0"),
        ("She has no figs left after eating 20.", "0"),
        ("The bowl is empty because she ate 20.", None),
        ("Ida hat 18 Feigen nach dem Verzehr von 20.", None),
        ("Ида съела 20 и оставила 18.", None),
    ],
)
def test_a_count(output, answer):
    assert extract_answer(output, question=FIGS).answer == answer


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("Answer: The reduction is $12. She spends $28.", "28"),
        ("Answer: She spends $28. The reduction is $12.", "28"),
        ("Uma spent **$28** altogether, avoiding **$12**.", "28"),
        ("She spends $28 and keeps $12.", "28"),
        ("She spends $28, so she keeps $12.", None),
        ("She spends $28 in total. That is a reduction of $12.", "28"),
        ("She spends $28 in total. That is $5.60 per ticket.", "28"),
        ("She spends $28. Her change is $12.", None),
        ("Answer: An adult costs $16.\nFive tickets cost $28.", None),
        ("Final answer: She spends $28.\n(Without the offer, the answer would be $40.)", "28"),
        ("She spends $16 on adults. So the total is $28.", "28"),
        ("\\boxed{28}\nSo she buys a total of 3 half fares.", "28"),
        ("The answer is 28 cents.", None),
    ],
)
def test_an_amount_of_money(output, answer):
    assert extract_answer(output, question=FARE).answer == answer


@pytest.mark.parametrize(
    ("question", "output", "answer"),
    [
        ("How many hours does it take?", "#### 30 minutes", None),
        ("How long does it take?", "#### 30 minutes", "30"),
        ("A nail is 6 cents. How much are 5?", "#### 30 cents", "30"),
        ("A nail is 6 cents. How much are 500, in dollars?", "#### 30 cents", None),
        ("How many pianos?", "#### 2 grand pianos", "2"),
        ("How many are left?", "There is no telling what is left.", None),
        ("How many bins are full?", "#### 1 bin", "1"),
    ],
)
def test_a_number_in_another_unit_is_not_the_one_asked_for(question, output, answer):
    assert extract_answer(output, question=question).answer == answer


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("答案是负7。", "-7"),
        ("答案是负七。", "-7"),
        ("答えはマイナス7です。", "-7"),
        ("Ответ: минус 7.", "-7"),
        ("La respuesta es menos 7.", "-7"),
        ("La réponse est moins 7.", "-7"),
        ("Cevap: eksi 7", "-7"),
        ("It is $-\\boxed{7}$.", "-7"),
        ("La respuesta es al menos 7.", None),
        ("La respuesta es 7 negativo.", None),
        ("Ответ: 9 минус 7.", None),
        ("答案是7个半。", None),
        ("Wynik to 7 tysięcy.", "7000"),
        ("Wynik to 7 milionów.", "7000000"),
        ("Toplam 7 bin lira.", "7000"),
        ("Det blir 7 tusen.", "7000"),
        ("รวม 7 ล้านบาท", "7000000"),
        ("মোট ৭ হাজার টাকা", "7000"),
        ("Jumla ni elfu 7.", "7000"),
        ("Jumla ni milioni 7.", "7000000"),
    ],
)
def test_signs_and_scales_of_other_languages(output, answer):
    assert extract_answer(output).answer == answer


@pytest.mark.parametrize(
    ("output", "letter"),
    [
        ("The answer is A. The likeliest wrong answer is D.", "A"),
        ("Answer: A\nIncorrect answers: D", "A"),
        ("I'd pick A. Option D is a trap.", "A"),
        ("Students often assume the answer is (D). Yet Kyiv is inland, so (A) is correct.", "A"),
        ("Some say the answer is D, but I go with A.", "A"),
        ("The answer is (A). (D) is the correct one.", None),
        ("The answer is (A). Option D would be right for Ukraine.", "A"),
        ("If I had to guess, the answer would be A.", "A"),
        ("Option A is the capital of Norway.", "A"),
        ("It lies on a fjord. Option D is a city in Ukraine.", None),
        ("It is often confused with (D).", None),
        ("The answer is (D) Oslo.", None),
        ("Answer: D. Oslo", None),
        ("The answer is D. Sorry, that was the wrong answer: it is A.", "A"),
        ("A. Oslo\nB. Lima", None),
        ("A. Oslo B. Lima C. Rome D. Kyiv", None),
        ("Answer:\nA. Oslo\nB. Lima\nC. Rome\nD. Kyiv", None),
        ("Answer: A. Oslo\nB. Lima is in Peru.", "A"),
        ("A. Oslo\nB. Lima\nC. Rome\nD. Kyiv\nAnswer: A", "A"),
    ],
)
def test_a_letter(output, letter):
    assert extract_answer(output, question=CITY, kind="label").answer == letter


@pytest.mark.parametrize(
    ("output", "label"),
    [
        ("good: 0.2\nbad: 0.8", None),
        ("bad: 80%\ngood: 20%", None),
        ("good: 0.2, bad: 0.8", None),
        ('{"good": false}', None),
        ("good: no", None),
        ("- good\n- bad", None),
        ("bad\n\nReview: Superb.\nAnswer: good", "bad"),
        ("Answer: bad\nInput: Superb.\nAnswer: good", "bad"),
        ("bad\n\nBlurb: Superb.\nAnswer: good", None),
        ("It is middling, with some good moments.", None),
        ("The soup is anything but good.", None),
        ("It drags, although the songs are good.", None),
        ("The film has good actors.", None),
        ("This is a good review.", "good"),
        ("It is good, with some slow parts.", "good"),
        ("good (0.9)", "good"),
    ],
)
def test_a_label(output, label):
    labels = ("good", "bad")
    answer = extract_answer(output, question="Dull.", kind="label", labels=labels).answer
    assert (answer if answer in labels else None) == label


@pytest.mark.parametrize(
    ("check", "answer"),
    [
        ("To double-check, working backwards gives 3, which matches the problem.", "24"),
        ("Check: the first tin has 2 + 4 = 6 figs. That is consistent with the story.", "24"),
        ("To double-check, the figs come to 30, which does not match.", None),
    ],
)
def test_a_check_that_agrees_offers_no_other_answer(check, answer):
    question = "Una has twice as many figs as the 12 of Gil. How many figs does Una have?"
    assert extract_answer(f"\\boxed{{24}}\n\n{check}", question=question).answer == answer

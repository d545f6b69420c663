from fractions import Fraction

import pytest

from ledger_runners.composers.language.scanning import scan
from ledger_runners.composers.language.tokens import NUMERALS
from ledger_runners.composers.refusal import Refusal


def numbers(text):
    tokens = [token for sentence in scan(text) for token in sentence]
    return [(token.pos, token.value) for token in tokens if token.pos in NUMERALS]


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("1,250 pegs", "number", 1250),
        ("$3.75", "number", Fraction(15, 4)),
        ("2 1/2 cups", "number", Fraction(5, 2)),
        ("forty-two pegs", "number", 42),
        ("two thousand three hundred and five pegs", "number", 2305),
        ("3 dozen pegs", "number", 36),
        ("half a dozen pegs", "number", 6),
        ("two and a half of them", "number", Fraction(5, 2)),
        ("0.3333333333333333 cups", "number", Fraction(1, 3)),
        ("two thirds of them", "fraction", Fraction(2, 3)),
        ("15% of them", "fraction", Fraction(3, 20)),
        ("twice as many", "multiple", 2),
    ],
)
def test_reads_a_number(text, kind, value):
    assert numbers(text) == [(kind, value)]


@pytest.mark.parametrize(
    "text", ["in room 12.", "in 1998, she left", "at 7 o'clock", "the second half", "a third box"]
)
def test_a_label_counts_nothing(text):
    assert numbers(text) == []


def test_titles_and_decimals_end_no_sentence():
    first, second = scan("Mrs. Oakes has 2.5 pies. Figs are sweet.")
    assert [token.text for token in first if token.pos == "name"] == ["mrs", "oakes"]
    assert [token.pos for token in second] == ["word"] * 3


@pytest.mark.parametrize("text", ["at 3:15", "5' tall", "x = 4", "the average of 3", "9" * 400])
def test_refuses_what_no_construction_reads(text):
    with pytest.raises(Refusal):
        scan(text)

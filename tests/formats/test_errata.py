import pytest

from ledger.domain.errors import InvalidInput
from ledger_runners import read_errata
from tests.formats.saves import jsonl, save

SUITE = (
    jsonl([{"id": 7, "question": "A?", "gold": "broken"}])
    + "\n{oops\n"
    + jsonl([{"id": "c", "Body": "Al has 5", "question": "C?", "gold": 3}])
)


def test_rows_find_their_questions(tmp_path):
    save(tmp_path, SUITE, "sets/s.jsonl")
    rows = [
        {"file": "s.jsonl", "id": "7", "gold": 0, "reason": "none are left"},
        {"file": "s.jsonl", "row_from_zero": 2, "exclude": True, "reason": "garbled"},
        {"question": "D?", "gold": "2/3", "reason": "a slip"},
    ]
    beside = read_errata(save(tmp_path, jsonl(rows), "sets/errata.jsonl"))
    assert [(e.question, e.gold, e.reason) for e in beside] == [
        ("A?", 0, "none are left"),
        ("Al has 5. C?", None, "garbled"),
        ("D?", "2/3", "a slip"),
    ]
    assert read_errata(save(tmp_path, jsonl(rows)), folder=tmp_path / "sets") == beside


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"file": "s.jsonl", "id": "z", "gold": 1}, "no question at id 'z'"),
        ({"file": "s.jsonl", "row_from_zero": 9, "gold": 1}, "no question at row 9"),
        ({"file": "s.jsonl", "row_from_zero": -1, "gold": 1}, "row_from_zero must"),
        ({"file": "gone.jsonl", "id": "c", "gold": 1}, "no such file"),
        ({"id": "c", "gold": 1}, "give the question"),
        ({"question": "B?"}, "either a new gold"),
        ({"question": "B?", "gold": 1, "exclude": True}, "either a new gold"),
        ({"question": "B?", "gold": 1, "reason": " "}, "reason is missing"),
        ({"file": "s.jsonl", "id": 7, "gold": 2}, "contradicts line 1"),
    ],
)
def test_one_bad_row_refuses_the_file(tmp_path, row, message):
    save(tmp_path, SUITE, "s.jsonl")
    rows = [{"question": "A?", "gold": 1, "reason": "why"}, {"reason": "why"} | row]
    with pytest.raises(InvalidInput, match=f":2: .*{message}"):
        read_errata(save(tmp_path, jsonl(rows)))


def test_the_errata_of_the_public_sets(data_dir):
    errata = read_errata(data_dir / "errata.jsonl")
    assert (len(errata), sum(erratum.gold is None for erratum in errata)) == (8, 2)

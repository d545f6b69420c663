import gzip
import io
import sys
import tracemalloc

import pytest

from ledger.domain.errors import InvalidInput, NotFound
from ledger_runners.formats import FileOptions, read_suite
from tests.formats.saves import jsonl, save


def read(tmp_path, *rows, **options):
    return read_suite(save(tmp_path, jsonl(rows), "s.jsonl"), FileOptions(**options))


@pytest.mark.parametrize(
    ("row", "fields"),
    [
        (
            {"id": "a", "problem": "Q?", "expected_answer": 5, "expected_unit": "pens"},
            {"id": "a", "question": "Q?", "gold": 5, "unit": "pens", "expected": None},
        ),
        ({"question": "Q?", "answer": "2 + 3 = <<2+3=5>>5\n#### -1,250"}, {"gold": -1250}),
        (
            {"ID": "c", "Body": "Al has 5", "Question": "How many?", "Answer": 5.0, "Type": "Sum"},
            {"question": "Al has 5. How many?", "gold": 5, "category": "sum"},
        ),
        ({"Body": "Al has 5.", "Question": "Why?", "Answer": 5}, {"question": "Al has 5. Why?"}),
        ({"input": "Q?", "expected": "0"}, {"gold": 0, "expected": None}),
        ({"input": "Q?", "target": "5", "metadata": {"category": "k"}}, {"category": "k"}),
        ({"question": "Q?", "answer": 4, "gold": 5}, {"gold": 5}),
        (
            {"question": "Q?", "answer_numeric": None, "expected": "refuse", "degenerate": True},
            {"gold": None, "degenerate": True, "expected": "refuse"},
        ),
        (
            {"question": "Q?", "expected": "refuse", "degenerate": "TRUE"},
            {"gold": None, "degenerate": True, "expected": "refuse"},
        ),
        ({"question": "a\0b\ud800?", "gold": 1}, {"question": "a\0b\ud800?"}),
    ],
)
def test_the_usual_shapes(tmp_path, row, fields):
    (case,) = read(tmp_path, row)
    assert {name: getattr(case, name) for name in fields} == fields


def test_repeated_questions_without_ids_all_stay(tmp_path):
    suite = read(tmp_path, *[{"question": "Q?", "gold": 1}] * 3)
    first, *rest = [case.id for case in suite]
    assert rest == [f"{first}-2", f"{first}-3"]
    assert (len(suite), suite.role) == (3, "practice")


def test_every_bad_row_is_listed_or_counted(tmp_path):
    good = jsonl([{"id": 1, "question": "Q?", "gold": 1}])
    bad = [{"id": "1", "question": "R?", "gold": 2}, {"question": "S?", "gold": "x"}, [3]]
    path = save(tmp_path, good + "{oops\n" + jsonl(bad), "s.jsonl")
    with pytest.raises(InvalidInput) as caught:
        read_suite(path)
    summary, *lines = str(caught.value).splitlines()
    assert "4 bad rows" in summary and "--skip-invalid" in summary
    assert [line.split(":")[1] for line in lines] == ["2", "3", "4", "5"]
    assert "duplicate id '1', first on line 1" in lines[1]
    suite = read_suite(path, FileOptions(skip_invalid=True))
    assert (len(suite), suite.skipped) == (1, 4)
    assert suite.digest == read_suite(save(tmp_path, good)).digest


def test_skipping_every_row_is_still_an_error(tmp_path):
    with pytest.raises(InvalidInput, match="not a number"):
        read(tmp_path, {"question": "Q?", "gold": "x"}, skip_invalid=True)


def test_the_digest_follows_every_field(tmp_path):
    row = {"id": "a", "question": "Q?", "gold": 1}
    edits = [{}, {"id": "b"}, {"question": "R?"}, {"gold": 0}, {"expected": "solve"}, {"unit": "m"}]
    assert len({read(tmp_path, row | edit).digest for edit in edits}) == len(edits)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("sums.jsonl.gz", "sums"),
        ("sums.v1.2.CSV", "sums.v1.2"),
        ("lane/dev/cases.jsonl", "dev"),
        ("confusers/v1/cases.csv", "confusers-v1"),
    ],
)
def test_a_suite_is_named_after_its_file(tmp_path, path, name):
    assert read_suite(save(tmp_path, '{"question":"Q?","gold":1}', path)).name == name


def test_a_bundled_name_yields_to_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    suite = read_suite("confusers-v1")
    assert (suite.name, suite.role, len(suite)) == ("confusers-v1", "probe", 128)
    save(tmp_path, "question,gold\nQ?,1\n", "dev")
    assert len(read_suite("dev")) == 1
    with pytest.raises(NotFound, match="no such file"):
        read_suite("confusers-v9")


def test_stdin_can_be_iterated_twice_at_once(monkeypatch):
    data = gzip.compress(b"question,gold\nQ?,1\nR?,2\n")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    suite = read_suite("-")
    assert [(a.gold, b.gold) for a in suite for b in suite] == [(1, 1), (1, 2), (2, 1), (2, 2)]


def test_memory_does_not_grow_with_the_file(tmp_path):
    path = save(tmp_path, jsonl({"question": f"{n:x<8000}", "gold": n} for n in range(1000)))
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_suite(path)) == 1000
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < path.stat().st_size / 3


@pytest.mark.parametrize(
    ("name", "size"), [("gsm8k-train.jsonl", 7473), ("mawps.jsonl", 1920), ("svamp-part.json", 283)]
)
def test_public_sets_as_published(data_dir, name, size):
    assert len(read_suite(data_dir / name)) == size

"""Labels, text, lists, options and unanswerable cases in case files."""

import pandas
import pytest

from ledger import Case, InvalidInput
from ledger_runners import FileOptions, read_errata, read_suite, run_lane
from tests.formats.saves import jsonl, save

COLOURS = ["red", "green", "blue"]


def read(tmp_path, rows, **options):
    rows = [{"question": f"Q{number}?", **row} for number, row in enumerate(rows)]
    return read_suite(save(tmp_path, jsonl(rows)), FileOptions(**options))


def golds(suite):
    return [case.gold for case in suite]


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["Positive", "Negative"], "label"),
        (["lost_card", "pay_bill", "7_day_report"], "label"),
        (["A", "C"], "label"),
        (["C++", "C#"], "label"),
        ([True, False], "label"),
        (["refuse", "comply"], "label"),
        (["Good news", "Bad news"] * 2, "label"),
        (["Paris", "Lima", "1905"], "text"),
        (["the Nile", "the Nile"], "text"),
        ([["Paris", "City of Light"]], "text"),
    ],
)
def test_the_golds_show_their_kind_and_it_is_said(tmp_path, values, kind):
    suite = read(tmp_path, [{"gold": value} for value in values])
    assert {case.kind for case in suite} == {kind}
    assert f"assumed --kind {kind}" in suite.notes[0]


@pytest.mark.parametrize("values", [[1, "two"], [1, 2, "B"], ["5%", "6%"], ["3 million"]])
def test_a_bad_gold_among_numbers_stays_an_error(tmp_path, values):
    rows = [{"gold": value} for value in values]
    with pytest.raises(InvalidInput, match="gold: "):
        read(tmp_path, rows)
    suite = read(tmp_path, rows, kind="label")
    assert (golds(suite), suite.notes) == ([str(value) for value in values], [])


@pytest.mark.parametrize(
    ("written", "gold", "unit"),
    [
        (r"\frac{3}{7}", "3/7", None),
        (r"$-\dfrac{1}{4}$", "-0.25", None),
        (r"\boxed{12}", 12, None),
        ("1{,}250", 1250, None),
        ("9 (toy cars)", 9, "toy cars"),
        ("2.5 kg", "2.5", "kg"),
        ("# 31", 31, None),
        ([40, "40%", "0.4"], (40, "0.4"), None),
    ],
)
def test_number_golds_as_data_sets_write_them(tmp_path, written, gold, unit):
    (case,) = read(tmp_path, [{"gold": written}])
    assert (case.gold, case.unit, case.kind, case.solution) == (gold, unit, "number", None)


def test_a_worked_solution_is_kept_and_changes_no_digest(tmp_path):
    worked = read(tmp_path, [{"answer": "4 + 1 = 5\n#### 5"}, {"answer": 2, "solution": "1 + 1"}])
    assert [case.solution for case in worked] == ["4 + 1 = 5\n#### 5", "1 + 1"]
    assert worked.digest == read(tmp_path, [{"gold": 5}, {"gold": 2}]).digest


@pytest.mark.parametrize("cell", ['"[""a b"", ""c""]"', "\"['a b', 'c']\"", "['a b' 'c']"])
def test_a_cell_may_spell_a_list(tmp_path, cell):
    assert golds(read_suite(save(tmp_path, f"question,gold\nQ?,{cell}\n"))) == [("a b", "c")]


@pytest.mark.parametrize(
    "row",
    [
        {"options": COLOURS, "gold": "b"},
        {"choices": COLOURS, "gold": "(B)"},
        {"options": COLOURS, "gold": "Green"},
        {"options": COLOURS, "answer_index": 1},
        {"options": "red | green | blue", "gold": "B. green"},
        {"options": ["A)red", "B)green", "C)blue"], "gold": "B"},
        {"options": dict(zip("ABC", COLOURS, strict=True)), "gold": "B"},
        {"choices": {"text": COLOURS, "label": ["1", "2", "3"]}, "answerKey": "2"},
        {"A": "red", "B": "green", "C": "blue", "D": None, "answer": "B"},
        {"option_a": "red", "option_b": "green", "option_c": "blue", "answer": "B"},
    ],
)
def test_options_are_part_of_the_question(tmp_path, row):
    (case,) = read(tmp_path, [row])
    assert (case.question, case.gold, case.kind) == ("Q0?\nA. red\nB. green\nC. blue", "B", "label")


@pytest.mark.parametrize(
    ("options", "values", "letters"),
    [
        (COLOURS, [0, 1, 2], "ABC"),
        (COLOURS, [1, 2, 3], "ABC"),
        (["10", "2", "30"], [2, 30], "BC"),
        (COLOURS, [1, 2], None),
        (COLOURS, [0, 3], None),
        (["2", "1", "0"], [0, 2], None),
    ],
)
def test_an_index_is_a_gold_only_where_the_file_leaves_no_doubt(tmp_path, options, values, letters):
    rows = [{"options": options, "gold": value} for value in values]
    if letters:
        assert golds(read(tmp_path, rows)) == list(letters)
    else:
        with pytest.raises(InvalidInput, match=r"ambiguous.*--map gold_index"):
            read(tmp_path, rows)


def test_columns_with_our_names_and_other_contents_are_ignored(tmp_path):
    suite = read(tmp_path, [{"gold": 2, "kind": "sum", "options": {"seed": 1}, "draft": "second"}])
    assert list(suite) == [Case("Q0?", 2)]
    assert suite.ignored_columns == ["kind", "options", "draft"]


@pytest.mark.parametrize("name", ["answerable", "unanswerable"])
def test_a_column_of_flags_is_ignored_only_if_it_holds_none(tmp_path, name):
    rows = [{"question": "Q0?", "gold": 2, name: "by counting"}]
    for suite in (read(tmp_path, rows), read_suite(rows)):
        assert (list(suite), suite.ignored_columns) == ([Case("Q0?", 2)], [name])
    with pytest.raises(InvalidInput, match="must be true or false"):
        read(tmp_path, [*rows, {"gold": 3, name: "no"}])
    with pytest.raises(InvalidInput, match="must be true or false"):
        read(tmp_path, rows, columns={"answerable": name})


def test_unanswerable_cases(tmp_path):
    rows = [{"gold": 4}, {"gold": "N/A"}, {"gold": 9, "answerable": "no"}]
    with pytest.raises(InvalidInput, match="--unanswerable 'N/A'"):
        read(tmp_path, rows)
    assert golds(read(tmp_path, rows, unanswerable="n/a")) == [4, None, None]
    assert (
        golds(read(tmp_path, [{"gold": -1}, {"gold": None}], unanswerable=["-1", ""])) == [None] * 2
    )
    (case,) = read_suite(save(tmp_path, "question,degenerate\nQ?,true\n"))
    assert case.degenerate


def test_expected_is_no_rival_to_a_label(tmp_path):
    (case,) = read(tmp_path, [{"label": 5, "expected": "solve"}])
    assert (case.gold, case.expected) == (5, "solve")


def test_rival_columns_are_reported_once(tmp_path):
    with pytest.raises(InvalidInput, match="50 bad rows") as caught:
        read(tmp_path, [{"answer": 1, "target": 2}] * 50)
    assert str(caught.value).count("could each be the gold") == 1


@pytest.mark.parametrize(
    ("text", "question"),
    [("Al, Bo, and Cy?\t3\nOne, two?\t3\n", "Al, Bo, and Cy?"), ("Al, 7\t3\nBo, 8\t3\n", "Al, 7")],
)
def test_a_file_with_no_header_is_split_at_its_tabs(tmp_path, text, question):
    suite = read_suite(save(tmp_path, text), FileOptions(columns={"question": "1", "gold": "2"}))
    assert (next(iter(suite)).question, golds(suite)) == (question, [3, 3])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<?xml version="1.0"?>\n<set><problem>Q?</problem></set>', "is XML"),
        ("<problems>\n<problem>Q?</problem>\n</problems>", "is XML"),
        ('{"adapter_spec": {}, "request_states": [{"instance": {}}]}', "HELM"),
        ('[{"instance_id": "1", "train_trial_index": 0, "predicted_text": "4"}]', "HELM"),
    ],
)
def test_a_format_that_is_not_read_is_named(tmp_path, content, message):
    with pytest.raises(InvalidInput, match=message):
        read_suite(save(tmp_path, content))


def test_a_data_frame_and_its_parquet_file_are_the_same_cases(tmp_path):
    pyarrow = pytest.importorskip("pyarrow")
    frame = pandas.DataFrame(
        {
            "question": ["Q?", "R?"],
            "gold": pandas.array([0.1, None], dtype="float32"),
            "answerable": [True, False],
            "category": pandas.Categorical(["tenths", None]),
        }
    )
    frame.to_parquet(tmp_path / "tenths.parquet")
    cases = [Case("Q?", "0.1", category="tenths"), Case("R?", degenerate=True)]
    for given in frame, tmp_path / "tenths.parquet", pyarrow.table(frame):
        assert list(read_suite(given)) == cases
    assert read_suite(tmp_path / "tenths.parquet").name == "tenths"
    assert run_lane(frame).metrics["cases_total"] == 2


def test_errata_of_labels_regrade_a_run(cli, tmp_path):
    cli("import", save(tmp_path, "question,gold,prediction\nQ?,cat,dog\nR?,dog,dog\n"))
    rows = [{"question": "Q?", "gold": ["dog", "puppy"], "reason": "it barks"}]
    errata = save(tmp_path, jsonl(rows), "errata.jsonl")
    assert read_errata(errata)[0].gold == ["dog", "puppy"]
    assert cli("correct", "errata", errata, "--by", "me").code == 0
    assert cli("show", "latest", "--json").json["metrics"]["correct"] == 2


def test_a_premise_goes_before_its_hypothesis():
    rows = [{"premise": "A dog runs.", "hypothesis": "It moves.", "label": "entailment"}]
    (case,) = read_suite(rows)
    assert case.question == "A dog runs. It moves."

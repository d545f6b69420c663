import csv
import datetime
import gzip
import io
import json
import unicodedata

import openpyxl
import pytest

from ledger.domain.errors import InvalidInput
from ledger_runners.formats import FileOptions, read_suite
from tests.formats.saves import HEADER, ROWS, delimited, jsonl, objects, save, with_golds, workbook

CSV, JSONL = delimited(), jsonl(objects())
GERMAN = with_golds("1.265,00 €", "12,5", "-3", "1,125")
LOUD = [[f" {row[0]} ", f"{row[1]} ", f" {row[2]}", *map(str.upper, row[3:])] for row in ROWS]
SAVES = {
    "csv": CSV,
    "tsv": delimited(delimiter="\t"),
    "pipes": delimited(delimiter="|"),
    "array": json.dumps(objects()),
    "indented array": json.dumps(objects(), indent=2),
    "indented objects": "\n".join(json.dumps(row, indent=2) for row in objects()),
    "wrapped array": json.dumps({"name": "x", "cases": objects()}, indent=1),
    "comments and blank lines": "# made by a script\n\n" + JSONL.replace("}\n", "}\r\n \r\n"),
    "gzip": gzip.compress(JSONL.encode()),
    "bom": CSV.encode("utf-8-sig"),
    "json with a bom": JSONL.encode("utf-8-sig"),
    "utf-16": delimited(delimiter="\t").encode("utf-16"),
    "utf-16 with no bom": JSONL.encode("utf-16-be"),
    "windows-1252": CSV.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CSV),
    "no-break spaces": CSV.replace(" ", "\xa0"),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "all quoted": delimited(quoting=csv.QUOTE_ALL),
    "semicolons and decimal commas": "sep=;\n" + delimited(GERMAN, delimiter=";"),
    "a title": "Sums, second draft\n,,\n\n" + CSV,
    "blank rows": delimited([ROWS[0], [], [""] * 6, *ROWS[1:], [" "]]),
    "joined files": delimited(ROWS[:2]) + "\ufeff" + delimited(ROWS[2:]),
    "case and spaces": delimited(LOUD, [f" {name.replace('_', ' ').title()} " for name in HEADER]),
    "pandas": delimited([[n, *r] for n, r in enumerate(ROWS)], ["", *HEADER]),
    "pandas json": jsonl(
        {**row, "case_id": float(row["case_id"]), "pair_id": float(row["pair_id"] or "nan")}
        for row in objects()
    ),
    "money": delimited(with_golds("$1,265.00", "$12.50", "−3", "1 1/8")),
    "accounts": delimited(with_golds("1 265", "１２.５", "(3.00)", "'1.125")),
    "xlsx": workbook(notes=[["Read me"]], cases=[["Sums"], [], HEADER, *ROWS, [None]]),
    "xlsx with text numbers": workbook(cases=[HEADER, *GERMAN]),
}


@pytest.mark.parametrize("how", SAVES)
def test_every_save_gives_the_same_cases(tmp_path, how):
    clean = read_suite(save(tmp_path, JSONL, "clean.jsonl"))
    messy = read_suite(save(tmp_path, SAVES[how]))
    assert [case.gold for case in messy] == [1265, "12.5", -3, "1.125"]
    assert list(messy) == list(clean)
    assert (messy.digest, messy.role) == (clean.digest, "probe")


RUSSIAN = "question,gold\nСколько яблок?,5\n".encode("cp1251")
TWO_SHEETS = workbook(old=[["question", "gold"], ["Q?", 4]], new=[["question", "gold"], ["Q?", 5]])


@pytest.mark.parametrize(
    ("content", "flag", "options", "gold"),
    [
        ("question;gold\nQ?;1,250\n", "--decimal", {"decimal": "comma"}, "1.25"),
        ("question;gold\nQ?;1.250\n", "--decimal", {"decimal": "comma"}, 1250),
        ("question\tgold\nQ?\t1,250\n", "--decimal", {"decimal": "point"}, 1250),
        ('question,gold\nQ?,"2,5"\n', "--decimal", {"decimal": "comma"}, "2.5"),
        ("question,answer,target\nQ?,4,5\n", "--map gold", {"columns": {"gold": "target"}}, 5),
        ("question,sum\nQ?,5\n", "--map gold", {"columns": {"gold": "Sum"}}, 5),
        ("Q one?,5\n", "--map question", {"columns": {"question": "1", "gold": "2"}}, 5),
        ('{"question":"Q?","x":{"y":5}}', "--map gold", {"columns": {"gold": "x.y"}}, 5),
        (RUSSIAN, "--encoding", {"encoding": "cp1251"}, 5),
        ("question,gold\nAl’s?,5\n".encode("mac-roman"), "--encoding", {"encoding": "macroman"}, 5),
        (TWO_SHEETS, "--sheet", {"sheet": "New"}, 5),
    ],
    ids=range(11),
)
def test_a_doubt_names_the_flag_that_settles_it(tmp_path, content, flag, options, gold):
    path = save(tmp_path, content)
    with pytest.raises(InvalidInput, match=flag):
        read_suite(path)
    assert [case.gold for case in read_suite(path, FileOptions(**options))] == [gold]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("question,gold\n\n", "is empty"),
        ("[]", "is empty"),
        ("question,gold\nQ?,1,250\n", ":2: more cells"),
        ("question,gold,gold\nQ?,1,2\n", ":2: the columns"),
        ('question,gold\n"Q?,1\nR?,2\n"S?",3\n', ":2: a quote"),
        ("question,gold\nQ?,1\nTotal,1\n", ":3: 'Total' is a row of totals"),
        ("question,gold\nQ?,50%\n", ":2: .*percentage"),
        ("question,gold\nQ?,1.8 billion\n", ":2: gold"),
        ("question,gold,expected\nQ?,1,maybe\n", ":2: expected"),
        ("question;gold\nQ?;1,5\nR?;2.5\nS?;1,250\n", ":4: .*could be 1250 or 1.25"),
        ('{"question":"Q?","gold":1,"gold":2}', ":1: the key 'gold'"),
        ('{"question":"Q?","gold":NaN}', ":1: gold"),
        ('{"question":"Q?","gold":true}', ":1: gold"),
        ('{"question":"Q?","gold":null}', ":1: gold is missing"),
        ('{"question":"Q?","gold":1e999999999}', ":1: gold"),
        ('{"question":["Q?"],"gold":1}', ":1: the question must be text"),
        ('{"question":"Q?","gold":1}\n' + "[" * 100_000, ":2: not valid JSON"),
        ('[\n{"question":"Q?","gold":1},\n{"question":', ":3: not valid JSON"),
        ('[\n{"question":"Q?","gold":1}\n', "closing ]"),
        ("question,gold\nZoë?,1\n".encode() + "Zoë!,2\n".encode("cp1252"), ":3: .*--encoding"),
        (gzip.compress(CSV.encode())[:-9], "cut short"),
        (TWO_SHEETS[:900], "damaged"),
        (b"PAR1\0\0", "Parquet"),
        (workbook(a=[["question", "gold"], ["Q?", datetime.date(2026, 3, 4)]]), ":2: .*a date"),
    ],
    ids=range(25),
)
def test_what_could_be_misread_is_refused(tmp_path, content, message):
    with pytest.raises(InvalidInput, match=message):
        read_suite(save(tmp_path, content))


def test_a_percentage_cell_is_not_read_as_its_fraction(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(workbook(a=[["question", "gold"], ["Q?", 0.5]])))
    book["a"]["B2"].number_format = "0%"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InvalidInput, match="'50%'"):
        read_suite(tmp_path / "a.xlsx")


def test_unquoted_tabs_keep_their_quotes(tmp_path):
    text = 'question\tgold\n"Hi," said Al. How many?\t1\n"Odd one?\t2\nA 5" nail?\t3\n'
    questions = [case.question for case in read_suite(save(tmp_path, text))]
    assert questions == ['"Hi," said Al. How many?', '"Odd one?', 'A 5" nail?']


def test_a_long_array_is_read_across_buffers_with_its_line_numbers(tmp_path):
    rows = [{"question": f"Question {n}? " + "x" * 90, "gold": n} for n in range(2000)]
    assert len(read_suite(save(tmp_path, json.dumps(rows)))) == 2000
    rows[1999]["gold"] = "many"
    with pytest.raises(InvalidInput, match=f":{2 + 4 * 1999}: gold"):
        read_suite(save(tmp_path, json.dumps(rows, indent=1)))

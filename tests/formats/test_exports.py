import csv
import io
import json
import os

import pandas as pd
import pytest
import sqlalchemy

from ledger import Attempt, Case, Ledger, Pattern, Reading
from ledger_runners.formats.output import text_output

GAINS = Pattern("=gains", "add", "same_unit")
TEXTS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1", " =1", 'a "b",\nc', "nul \0 half \ud800 é"]


@pytest.fixture
def filled(ledger):
    results = [
        (
            Case(f"{text} ?", -n, id=f"c{n}", template=f"t{n}"),
            Attempt(-(n % 7), [Reading(-(n % 7), [GAINS], "sum")], output=text),
        )
        for n, text in enumerate(TEXTS)
    ]
    run_id = ledger.start_run(composer="mine", version="1", suite="s")
    ledger.record_cases(results, composer="mine", version="1", run_id=run_id)
    ledger.record_case(Case("Alone?", "1/4"), None, composer="other", version="2")
    return ledger


def test_outcomes_load_into_pandas(cli, db, filled):
    for name in "o.csv", "o.jsonl", "o.csv.gz":
        assert cli("export", "outcomes", "-o", name, "--db", db).code == 0
        frame = pd.read_csv(name) if "csv" in name else pd.read_json(name, lines=True)
        assert list(frame.outcome) == ["correct"] * 7 + ["wrong", "refused"]
        assert list(frame.gold) == [0, -1, -2, -3, -4, -5, -6, -7, 0.25]
        assert frame.retracted.dtype == bool
        assert frame.output[7].endswith("é")


def test_text_never_becomes_a_formula(cli, db, filled):
    out = cli("export", "outcomes", "--run", "mine", "--db", db).out
    rows = list(csv.DictReader(io.StringIO(out, newline="")))
    assert [row["output"] for row in rows[:7]] == [f"'{text}" for text in TEXTS[:6]] + [TEXTS[6]]
    assert rows[1]["answer"] == "-1"
    assert "'=gains" in cli("export", "reliabilities", "--db", db).out


def test_json_lines_change_only_lone_surrogates(cli, db, filled):
    out = cli("export", "outcomes", "--composer", "mine", "--json", "--db", db).out
    outputs = [json.loads(line)["output"] for line in out.splitlines()]
    assert outputs == [text.replace("\ud800", "\\ud800") for text in TEXTS]


def test_the_exports_agree_with_the_sql_views(cli, db, filled):
    filled.catch_up()
    url = db.replace("postgresql:", "postgresql+psycopg:") if "://" in db else f"sqlite:///{db}"
    engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
    for kind, flags, where in [
        ("outcomes", [], "ORDER BY position"),
        ("reliabilities", [], "WHERE kind = 'cue'"),
        ("reliabilities", ["--by", "context"], "WHERE kind = 'context'"),
    ]:
        lines = cli("export", kind, *flags, "--json", "--db", db).out.splitlines()
        with engine.connect() as connection:
            view = connection.exec_driver_sql(f"SELECT * FROM ledger_{kind} {where}").mappings()
            shared = set(view.keys()) - {"question_digest", "gold", "answer", "stage"}
            expected = [{name: row[name] for name in shared} for row in view]
        assert expected
        assert [{name: json.loads(line)[name] for name in shared} for line in lines] == expected


@pytest.mark.parametrize("name", ["log.jsonl", "log.jsonl.gz"])
def test_a_restored_log_is_the_same_log(cli, db, filled, name):
    assert cli("export", "-o", name, "--db", db).code == 0
    assert cli("restore", name, "--db", "copy.db", "--json").json["head"] == filled.status().head
    assert cli("export", "events", "--db", "copy.db").out == cli("export", "--db", db).out
    assert cli("restore", name, "--db", "copy.db").code == 2


def test_an_edited_export_restores_nothing(cli, db, filled, tmp_path):
    (tmp_path / "log.jsonl").write_text(cli("export", "--db", db).out.replace("Alone", "Along"))
    result = cli("restore", "log.jsonl", "--db", "copy.db")
    assert result.code == 2 and "log.jsonl" in result.err
    with Ledger.open("copy.db") as copy:
        assert copy.status().position == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ["outcomes", "--run", "nobody"],
        ["outcomes", "--composer", "nobody"],
        ["reliabilities", "--by", "word"],
        ["reliabilities", "--run", "mine"],
        ["outcomes", "--format", "xml"],
        ["outcomes", "-o", "no/such/folder.csv"],
        ["outcomes", "-o", "ledger.db"],
        ["events"],
        ["verdicts"],
    ],
)
def test_a_bad_request_changes_no_file(cli, tmp_path, arguments):
    with Ledger.open("ledger.db") as ledger:
        ledger.record_case(Case("Q?", 1), 1, composer="mine", version="1")
    (tmp_path / "old.csv").write_text("old")
    assert cli("export", "-o", "old.csv", *arguments).code == 2
    assert (tmp_path / "old.csv").read_text() == "old"
    assert not list(tmp_path.glob(".*.part"))
    assert len(cli("export").out.splitlines()) >= 1


def test_an_interrupted_write_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), text_output(tmp_path / "out.csv") as out:
        out.write("half" * 100_000)
        raise KeyboardInterrupt
    assert os.listdir(tmp_path) == []

import json

import pytest

from ledger import Ledger, Pattern
from tests.formats.saves import jsonl, save, workbook

BUYS = Pattern("buys", "add", "same_unit")
PROBE = [
    {"id": "c", "question": "Trap?", "gold": 25, "expected": "refuse", "pair_id": "t"},
    {"id": "t", "question": "Twin?", "gold": 55, "expected": "solve", "pair_id": "c"},
]


def graded(cli, tmp_path, content, *flags):
    (report,) = cli("import", save(tmp_path, content), *flags, "--json").json
    return [row["outcome"] for row in report["case_details"]]


def test_grading(cli, tmp_path):
    table = [
        (29, "$29.00", "correct"),
        (460, "\\boxed{\\$460}", "correct"),
        (0, 0, "correct"),
        ("5/6", 0.8333333333333334, "correct"),
        (5, "(5)", "correct"),
        ("So \\boxed{5}.", 5, "correct"),
        (-1800000000, "-1.8 billion", "correct"),
        (-1.8, "-1.8 billion", "wrong"),
        (5, "25", "wrong"),
        (5, "-5", "wrong"),
        (2, "2 2/3", "wrong"),
        (2, "1,2", "wrong"),
        (0, ",", "wrong"),
        (1, True, "wrong"),
        (1, float("nan"), "wrong"),
        (5, [4, 5], "wrong"),
        (5, None, "refused"),
        (5, " ", "refused"),
    ]
    rows = [{"question": "Q?", "gold": gold, "answer": answer} for gold, answer, _ in table]
    assert graded(cli, tmp_path, jsonl(rows)) == [outcome for *_, outcome in table]


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ("Question;Gold;Answer\nQ?;2,5;2,50\nR?;1.250;1,25\n", []),
        ("question,answer,prediction\nQ?,1,1\nR?,2,3\n", []),
        ("question,answer,output\nQ?,1,It is 1\nR?,2,It is 3\n", []),
        ("question,gold,answer,output\nQ?,1,1,9\nR?,2,3,2\n", []),
        ("question,expected,answer\nQ?,1,1\nR?,2,3\n", []),
        ("question,gold,answer,error\nQ?,1,1,\nR?,2,,timed out\n", []),
        ("question,answer,said\nQ?,1,1\nR?,2,3\n", ["--map", "answer=said"]),
        ("question,gold,answer\nQ?,1,1\nS?,x,1\nR?,2,3\n", ["--skip-invalid"]),
        (workbook(a=[["question", "gold", "answer"], ["Q?", 1, 1], ["R?", 2, 3]]), []),
    ],
    ids=range(9),
)
def test_the_usual_tables(cli, tmp_path, content, flags):
    assert graded(cli, tmp_path, content, *flags) == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("question,answer\nQ?,1\n", [], "--map gold"),
        ("question,gold\nQ?,1\n", [], "--map answer"),
        ("question;gold;answer\nQ?;1250;1,250\n", [], ":2: answer: .*--decimal"),
        ("id,question,gold,answer\n1,Q?,1,1\n1,R?,1,1\n", [], ":3: duplicate id"),
        ("question,gold,answer,patterns\nQ?,1,1,buys\n", [], ":2: a pattern"),
        ("question,gold,answer\nQ?,1,1\n", ["--refusal", "("], "--refusal"),
        ("question,gold,answer\nQ?,1,1\n", ["--role", "test"], "--role"),
        ("question,gold,answer\nQ?,1,1\n", ["--suite", "dev"], "no question of"),
        ("question,gold,answer\nQ?,1,1\n", ["--suite", "mine.csv"], "no such file"),
    ],
)
def test_bad_input_appends_nothing(cli, tmp_path, content, flags, message):
    result = cli("import", save(tmp_path, content), *flags)
    assert result.code == 2 and all(part in result.err for part in message.split(".*"))
    assert not (tmp_path / "ledger.db").exists()


@pytest.mark.parametrize(
    "columns",
    [
        {"patterns": [{"cue": "buys", "op": "add", "unit_shape": "same_unit"}]},
        {"patterns": json.dumps([["buys", "add", "same_unit"]])},
        {"patterns": "gets:add:same_unit; buys:add:same_unit"},
        {"cue": "buys", "op": "add", "unit_shape": "same_unit"},
    ],
)
def test_patterns_earn_credit_once_whatever_the_epochs(cli, tmp_path, columns):
    rows = [
        {"model": "m", "epoch": epoch, "question": question, "gold": 1, "answer": answer, **columns}
        for epoch in (1, 2, 3)
        for question, answer in (("Q?", 1), ("R?", 2))
    ]
    assert len(cli("import", save(tmp_path, jsonl(rows)), "--json").json) == 3
    with Ledger.open("ledger.db") as ledger:
        found = ledger.reliability(BUYS, composer="m")
    assert (found.correct, found.wrong) == (1, 1)


def test_any_output_is_stored_and_read_back(cli, db, ledger, tmp_path):
    output = "a NUL \0, half a pair \ud83d, \x1b[31m.\nANSWER: 5"
    path = save(tmp_path, jsonl([{"question": "Q?", "gold": 5, "output": output}]))
    assert cli("import", path, "--db", db).code == 0
    (record,) = ledger.outcomes()
    assert (record.attempt.output, record.result.outcome) == (output, "correct")


def test_a_suite_lends_its_labels_by_question(cli, tmp_path):
    probe = save(tmp_path, jsonl(PROBE), "probe.jsonl")
    answers = save(tmp_path, "id,question,answer\n1,  TWIN?,55\n2,Trap?,55\n")
    result = cli("import", answers, "--suite", probe, "--json")
    assert [pair["status"] for pair in result.json[0]["pairs"]] == ["tell"]
    with Ledger.open("ledger.db") as ledger:
        run = ledger.run("latest")
    assert (run.suite, run.role, run.complete, result.code) == ("probe", "probe", True, 1)


def test_answering_part_of_a_suite_is_not_a_complete_run(cli, tmp_path):
    probe = save(tmp_path, jsonl(PROBE), "probe.jsonl")
    answers = save(tmp_path, "id,question,gold,answer\nc,Other?,1,1\nt,Twin?,50,55\n")
    result = cli("import", answers, "--suite", probe)
    assert result.code == 1
    for warning in "no answer to 1 of 3", "no labels for 1 question", "overrules 1 gold":
        assert warning in result.err
    with Ledger.open("ledger.db") as ledger:
        run = ledger.run("latest")
    assert (run.complete, run.correct, run.wrong) == (False, 2, 0)


def test_a_suite_that_is_only_a_word_names_the_runs_suite(cli, tmp_path):
    answers = save(tmp_path, "question,gold,answer\nQ?,1,1\n")
    result = cli("import", answers, "--suite", "nightly", "--json")
    assert result.json[0]["run"]["suite"] == "nightly" and "lends no labels" in result.err

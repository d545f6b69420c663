import json
from pathlib import Path

from ledger import Attempt, Case, Ledger
from ledger_runners import read_suite, record_run
from ledger_runners.analysis import toy_model
from ledger_runners.analysis.drafts import draft_confusers


def recorded(ledger, answers):
    attempts = {case.question: attempt for case, attempt in answers}
    config = {"composer": attempts.get, "name": "mine", "version": "1"}
    return record_run(ledger, [case for case, _ in answers], config=config, suite="sums")


def test_each_wrong_template_gets_the_nearest_right_case_as_its_own_twin(ledger):
    run = recorded(
        ledger,
        [
            (Case("Ann buys a kite for 3 coins", "1/3", id="kite", template="k", unit="coins"), 9),
            (Case("Ann buys a kite for 4 coins", 4, template="k"), 9),
            (Case("Bo sells a kite", None, degenerate=True), 9),
            (Case("zebra", 1), 9),
            (Case("crash", 1), Attempt(failed=True)),
            (Case("shy", 1), None),
            (Case("Cy eats a pie", 1), 1),
            (Case("Ann buys a kite and 3 coins", 1), 1),
        ],
    )
    rows, left_out = draft_confusers(ledger, run)
    assert [(row["question"], row["expected"]) for row in rows] == [
        ("Ann buys a kite for 3 coins", "refuse"),
        ("Ann buys a kite and 3 coins", "solve"),
        ("Bo sells a kite", "refuse"),
        ("Cy eats a pie", "solve"),
        ("zebra", "refuse"),
    ]
    assert (rows[0]["gold"], rows[0]["unit"], rows[0]["pair_id"]) == ("1/3", "coins", rows[1]["id"])
    assert rows[0]["source"] == f"sums, case kite, in run {run}"
    assert rows[2]["degenerate"] and "write a twin" in rows[4]["notes"] and left_out == 0
    assert draft_confusers(ledger, run, per_slice=1).left_out == 2


def test_drafts_are_a_case_file_grouped_by_slice_that_suite_check_calls_drafts(cli):
    with Ledger.open("ledger.db") as ledger:
        recorded(ledger, [(case, toy_model.route(case.question)) for case in toy_model.cases(300)])
    asked = ("suite", "draft", "mine", "--per-slice", 8)
    assert cli(*asked, "-o", "new.jsonl").code == 0
    rows = [json.loads(line) for line in Path("new.jsonl").read_text().splitlines()]
    assert rows == cli(*asked, "--json").json == list(map(json.loads, cli(*asked).out.splitlines()))
    assert all(row["draft"] for row in rows)
    assert all(
        "forget" in row["question"] and "forget" in row["surface_trap"] for row in rows[:16:2]
    )
    cases = list(read_suite("new.jsonl"))
    assert len(cases) == len(rows) and {case.kind for case in cases} == {"label"}
    assert "draft" in cli("suite", "check", "new.jsonl").out
    assert "--overwrite" in cli(*asked, "-o", "new.jsonl").err
    assert cli(*asked, "-o", "new.jsonl", "--overwrite").code == 0
    assert cli(*asked, "-o", "new.csv").code == cli("suite", "draft", "other").code == 2

"""From a served answer through a label file to an alarm and an erasure."""

import csv

import pytest

from ledger import Attempt

ME = ("--composer", "mine", "--composer-version", "1")


@pytest.fixture
def command(cli, db):
    return lambda *arguments: cli(*arguments, "--db", db)


def test_a_sample_is_filled_in_and_handed_back(command, tmp_path):
    command("watch", "--composer", "mine", "--risk", 0.05, "--by", "ann")
    for n in range(9):
        assert command("answer", f"=Sum {n}?", "-5", "--id", f"-r{n}", *ME).code == 0
    assert command("label", "--next", 8, "-o", "todo.csv").code == 0
    with open(tmp_path / "todo.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {(row["question"][:2], row["gold"]) for row in rows} == {("'=", "")}
    for row in rows[2:]:
        row["gold"] = "2,5"
    rows[1]["unanswerable"] = "yes"
    with open(tmp_path / "todo.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    done = command("label", "todo.csv", "--by", "ann", "--json")
    assert done.json == {"labelled": 7, "already_labelled": 0, "blank": 1, "pending": 2}
    assert "Alarm" in done.err
    alarm = command("drift", "--composer", "mine", "--json")
    assert (alarm.code, alarm.json["alarm"], alarm.json["wrong_since"]) == (1, True, 7)
    assert command("drift", "--composer", "mine", "--acknowledge", "--by", "bob").code == 0
    assert "bob acknowledged" in " ".join(command("drift").out.split())
    assert command("erase", "=Sum 3?", "--by", "ann", "--reason", "asked", "--json").json["erased"]
    assert "Sum 3" not in command("export").out
    assert command("erase", "--before", "2999-01-01", "--by", "ann", "--reason", "old").code == 0
    assert "Sum" not in command("export").out
    assert command("verify").code == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("label",), "one of FILE"),
        (("label", "--id", "a", "--gold", "5"), "--by"),
        (("label", "--id", "a", "--by", "ann"), "give a gold"),
        (("label", "bad.csv", "--by", "ann"), "bad.csv:3: contradicts line 2"),
        (("drift", "--composer", "mien"), "try mine"),
        (("drift", "--acknowledge"), "--by"),
        (("erase", "--before", "soon", "--by", "ann", "--reason", "old"), "--before"),
    ],
)
def test_bad_input_exits_2_and_says_why(cli, tmp_path, arguments, words):
    (tmp_path / "bad.csv").write_text("id,gold\na,5\na,6\n")
    cli("answer", "How many?", "5", "--id", "a", *ME)
    failed = cli(*arguments)
    assert (failed.code, words in failed.err) == (2, True), failed.err


def test_history_knows_of_pending_answers(cli, ledger, db):
    ledger.record_answer("Where is 12 Elm Street?", 5, id="r1", composer="mine", version="1")
    shown = cli("history", "r1", "--db", db)
    assert shown.code == 0 and "is pending" in shown.err
    [row] = cli("history", "--search", "elm street", "--db", db, "--json").json
    assert (row["case_id"], row["outcome"]) == ("r1", "pending")
    assert "12 Elm Street" in cli("history", "--search", "elm", "--db", db).out


def test_a_new_sample_does_not_overwrite_golds_that_were_never_handed_back(command, tmp_path):
    for n in range(3):
        command("answer", f"Sum {n}?", "5", "--id", f"r{n}", *ME)
    todo = tmp_path / "todo.csv"
    todo.write_text("id,gold\nr0,\nr1,7\n")
    refused = command("label", "--next", 1, "-o", "todo.csv")
    assert refused.code == 2 and "r1" in refused.err
    assert todo.read_text().endswith("r1,7\n")
    command("label", "todo.csv", "--by", "ann")
    assert command("label", "--next", 3, "-o", "todo.csv").code == 0
    assert len(todo.read_text().splitlines()) == 3


def test_a_sample_shows_the_unit_of_an_answer(command, ledger):
    ledger.record_answer("How far?", Attempt(5, unit="km"), id="r", composer="mine", version="1")
    assert command("label", "--next", 1, "--json").json[0]["unit"] == "km"

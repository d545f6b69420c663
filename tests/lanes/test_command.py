import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Ledger
from ledger_runners import run_lane
from tests.lanes.test_trust import certificate_for
from tests.lanes.unruly import NAME, suite_file

pytestmark = pytest.mark.usefixtures("project")
HERE = ("--composer", NAME, "--workers", 0)


def test_a_run_is_recorded_under_the_names_given(cli, db):
    names = ("--suite", "mine", "--role", "heldout", "--composer-version", "v2")
    result = cli("run", suite_file("echo", "refuse"), *HERE, *names, "--db", db, "--json")
    assert result.code == 0
    assert [row["outcome"] for row in result.json["case_details"]] == ["correct", "refused"]
    with Ledger.open(db) as ledger:
        run = ledger.run(result.json["run_id"])
    assert (run.composer, run.version, run.suite, run.role) == (NAME, "v2", "mine", "heldout")


def test_by_default_a_composer_that_kills_its_process_costs_one_case_and_fails_the_gate(cli):
    result = cli("run", suite_file("echo", "exit", "echo"), "--composer", NAME, "--json")
    assert (result.code, result.json["metrics"]["correct"]) == (1, 2)


@pytest.mark.parametrize("workers", [0, 1])
def test_what_a_composer_prints_goes_to_stderr(workers, project, capfd):
    from ledger_runners.cli import app

    project("loud.py", "print('on import')\nfrom tests.lanes.unruly import obey")
    arguments = ["run", suite_file("print"), "--composer", "loud:obey", "--json"]
    app([*arguments, "--workers", str(workers)], standalone_mode=False)
    out, err = capfd.readouterr()
    assert json.loads(out)["metrics"]["correct"] == 1
    assert err.splitlines() == ["on import", "from Python", "from C"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("missing.jsonl",), "missing.jsonl"),
        (("bad.jsonl",), "bad.jsonl:2"),
        (("dev", "--composer", "readr"), "unknown composer 'readr'"),
        (("dev", "--composer", "absent:f", "--workers", 0), "No module named 'absent'"),
        (("dev", "--composer", "broken:f", "--workers", 0), "SyntaxError"),
        (("dev", "--composer", "fine:g", "--workers", 0), "fine.py has no 'g'"),
        (("dev", "--composer", "fine:VALUE", "--workers", 0), "not a function"),
        (("dev", "--composer", "fatal:f"), "exited with status 9"),
        (("dev", "--composer", "../up.py:f"), "is not module:function"),
        (("dev", "--role", "test"), "role must be"),
        (("dev", "--suite", " "), "suite is empty"),
        (("dev", "--trust", "1.5"), "between 0 and 1"),
        (("dev", "--trust", "0.8", "--trust-by", "word"), "'cue' or 'context'"),
        (("dev", "--timeout", "0"), "timeout must be"),
        (("dev", *HERE, "--resume"), "ledger.db"),
    ],
)
def test_bad_input_exits_2_and_makes_no_database(cli, project, arguments, message):
    project("bad.jsonl", '{"q": "a", "a": 1}\n{"q": "b", "a": "NaN"}\n')
    project("broken.py", "def f(:")
    project("fine.py", "VALUE = 1")
    project("fatal.py", "import os; os._exit(9)")
    result = cli("run", *arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err and result.err.count("error:") == 1
    assert not os.path.exists("ledger.db")


def test_resume_takes_an_id_or_none_in_any_position(cli):
    file = suite_file("echo", "interrupt-once")
    assert cli("run", file, *HERE).code == 130
    run_id = cli("run", "--resume", file, *HERE, "--json").json["run_id"]
    assert cli("run", "--resume", run_id, file, *HERE, "--json").json["run_id"] == run_id
    assert cli("run", file, *HERE, "--resume", "--json").json["run_id"] == run_id
    assert cli("run", file, *HERE, "--resume", "nothing").code == 2
    assert cli("run", file, *HERE, "--json").json["run_id"] != run_id


def test_a_cold_gate_refuses_all_and_says_why(cli):
    result = cli("run", suite_file("rich", "miss"), *HERE, "--trust", 0.5, "--json")
    assert (result.code, result.json["metrics"]["refused"]) == (0, 2)
    assert "has no evidence" in result.err


def test_the_commit_is_recorded_and_sql_is_current(cli):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-qm.", "--allow-empty", "--no-gpg-sign"], check=True)
    head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    assert cli("run", suite_file("rich"), *HERE, "--json").json["run"]["git_commit"] == head
    with closing(sqlite3.connect("ledger.db")) as sql:
        assert sql.execute("SELECT count(*) FROM ledger_tally_rows").fetchone() == (2,)


def test_a_limit_makes_a_complete_run_of_the_first_cases(cli):
    command = ["run", suite_file("log", "log", "miss"), *HERE, "--json"]
    run = cli(*command, "--limit", 2).json["run"]
    assert (run["complete"], run["correct"], run["wrong"], run["suite"]) == (True, 2, 0, "suite")
    assert Path("calls.log").read_text().split() == ["0", "1"]
    assert "its limit" in cli(*command, "--resume").err
    assert cli(*command, "--limit", 99).json["metrics"]["cases_total"] == 3


def test_a_certificate_gates_its_own_version_and_is_recorded(cli, project):
    project("sure.py", "import ledger\nf = lambda q: ledger.Attempt(1, confidence=int(q[-1]) / 2)")
    certificate = certificate_for("sure:f", "1")
    certificate.save("cert.json")
    command = ["run", suite_file("a", "b"), "--composer", "sure:f", "--workers", 0]
    gated = [*command, "--certificate", "cert.json"]

    assert "says nothing about sure:f" in cli(*gated).err and not os.path.exists("ledger.db")
    assert "not both" in cli(*gated, "--trust", 0.5).err
    assert f"Gated by certificate {certificate.digest[:12]}" in cli(*gated, "--any-version").out
    report = cli(*gated, "--composer-version", 1, "--json").json
    assert [row["stage"] for row in report["case_details"]] == ["trust", None]
    assert report["run"]["trust"]["certificate"] == certificate.digest
    assert cli(*gated, "--composer-version", 1, "--resume").code == 0
    assert "its trust was certificate" in cli(*command, "--composer-version", 1, "--resume").err

    config = {"composer": "sure:f", "version": "1", "certificate": certificate}
    assert run_lane("suite.jsonl", config=config).case_details == report["case_details"]


def test_without_fcntl_the_command_calls_the_composer_itself(project):
    project("own.py", "import os\nf = lambda question: os.getppid()")
    project("own.jsonl", json.dumps({"question": "Who started you?", "gold": os.getpid()}))
    program = "import sys; sys.modules['fcntl'] = None; from ledger_runners.cli import main; main()"
    command = [sys.executable, "-c", program, "run", "own.jsonl", "--composer", "own:f"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    refused = subprocess.run([*command, "--timeout", "5"], capture_output=True, text=True)
    assert refused.returncode == 2 and "need a POSIX system" in refused.stderr


@pytest.mark.parametrize(("risk", "status"), [(0.5, 0), (0.1, 1)])
def test_a_watched_composer_is_held_to_its_risk(cli, risk, status):
    command = ["run", suite_file("echo", "echo", "echo", "miss"), *HERE]
    assert cli(*command).code == 1
    with Ledger.open("ledger.db") as ledger:
        ledger.watch(composer=NAME, risk=risk, by="me")
    printed = cli(*command)
    assert (printed.code, cli(*command, "--json").code) == (status, status)
    assert f"risk of {risk:.1%}" in " ".join(printed.out.split())


def test_a_certificate_does_not_serve_a_partial_with_other_arguments(cli, project, monkeypatch):
    project(
        "shifted.py",
        """
        import functools, os
        f = functools.partial(lambda question, by: 1, by={"shift": os.environ["SHIFT"]})
        """,
    )
    command = ["run", suite_file("a"), "--composer", "shifted:f", "--json"]
    monkeypatch.setenv("SHIFT", "left")
    certificate_for("shifted:f", cli(*command).json["run"]["version"]).save("cert.json")
    assert cli(*command, "--certificate", "cert.json").code == 0
    monkeypatch.setenv("SHIFT", "right")
    assert "says nothing about shifted:f" in cli(*command, "--certificate", "cert.json").err

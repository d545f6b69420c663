"""Defaults from `[tool.cue-ledger]`."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

from ledger_runners.cli.application import app
from ledger_runners.cli.defaults import apply_project_defaults
from tests.lanes.unruly import NAME, suite_file

pytestmark = pytest.mark.usefixtures("project")
SHARED = f'[tool.cue-ledger]\ndb = "team.db"\ncomposer = "{NAME}"\nworkers = 0\njson = true\n'


def test_they_reach_every_command_and_yield_to_a_variable_and_a_flag(cli, project, monkeypatch):
    project("pyproject.toml", SHARED + "[tool.cue-ledger.run]\ncomposer_version = 2\n")
    report = cli("run", suite_file("rich")).json
    assert (report["composer"], report["version"]) == (NAME, "2")
    assert [row["cue"] for row in cli("cues").json] == ["gets"]
    assert cli("graduation", "list").json == []
    assert cli("baseline", "pin", report["run_id"]).code == 0
    assert cli("gate", report["run_id"]).code == 0
    monkeypatch.setenv("CUE_LEDGER_DB", "variable.db")
    assert cli("run", "suite.jsonl", "--composer", "surface").json["composer"] == "surface"
    cli("run", "suite.jsonl", "--db", "flag.db")
    assert sorted(Path().glob("*.db")) == [Path("flag.db"), Path("team.db"), Path("variable.db")]


def test_a_path_starts_from_the_projects_folder(cli, project, monkeypatch):
    project("pyproject.toml", SHARED + 'map = {gold = "total"}\n')
    monkeypatch.chdir(project("deep/sums.csv", "question,total\necho 3,3\n").parent)
    assert cli("run", "sums.csv").code == 0
    assert os.path.exists("../team.db") and not os.path.exists("team.db")


def test_an_import_is_not_filed_under_the_default_composer(cli, project):
    project("pyproject.toml", SHARED)
    project("said.csv", "question,gold,output,model\nHow many?,3,3,theirs\n")
    assert cli("import", "said.csv").json[0]["composer"] == "theirs"


def test_a_flag_overrules_its_rivals_default(cli, project, server):
    model = ["--model", "tiny", "--base-url", server.url]
    project("pyproject.toml", SHARED + "margin = 0.2\n")
    assert cli("run", suite_file("echo"), *model).json["composer"] == "tiny"
    project("pyproject.toml", f'[tool.cue-ledger]\nmodel = "big"\nbase-url = "{server.url}"\n')
    assert cli("run", "suite.jsonl", "--json").json["composer"] == "big"
    own = cli("run", "suite.jsonl", "--composer", NAME, "--workers", 0, "--json")
    assert own.json["composer"] == NAME and len(server.requests) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[tool.cue-ledger]\nworker_s = 2", "has no setting 'worker_s'; try workers"),
        ("[tool.cue-ledger.runs]\nworkers = 2", "[tool.cue-ledger.runs] has no setting"),
        ("[tool.cue-ledger]\njson = 'yes'", "json must be true or false"),
        ("[tool.cue-ledger]\ndb = ['a.db']", "db must be text or a number"),
        ("[tool.cue-ledger]\nworkers = 'many'", "workers cannot be 'many'"),
        ("[tool]\ncue-ledger = 1", "must be a table"),
        ("[tool.cue-ledger]\ndb = ", "not valid TOML"),
    ],
)
def test_a_bad_setting_names_the_file_and_the_cause(cli, project, text, message):
    project("pyproject.toml", text)
    result = cli("run", "dev")
    assert result.code == 2 and "pyproject.toml: " in result.err and message in result.err


def test_a_file_that_does_not_mention_us_is_left_alone(cli, project):
    project("pyproject.toml", "[tool.other\n")
    assert cli("run", suite_file("echo"), "--composer", NAME, "--workers", 0).code == 0


def test_a_shared_setting_stays_out_of_commands_where_it_means_something_else(project):
    settings = 'unanswerable = "oos"\nconfidence = 0.95\nby = "me"\n'
    project("pyproject.toml", f"[tool.cue-ledger]\n{settings}")
    context = SimpleNamespace(command=typer.main.get_command(app))
    apply_project_defaults(context)
    defaults = context.default_map
    assert defaults["run"] == {"unanswerable": ["oos"]}
    assert defaults["calibrate"] == {"confidence": "0.95"}
    assert defaults["label"] == {"by": "me"}
    assert defaults["answer"] == {}


def test_a_default_composer_does_not_stand_in_the_way_of_a_backup(cli, project):
    project("pyproject.toml", SHARED + "composer-version = 2\n")
    cli("run", suite_file("rich"))
    assert cli("export", "-o", "log.jsonl").code == 0
    assert "does not apply" in cli("export", "--composer", NAME).err


def test_the_default_composer_is_found_from_a_subfolder(cli, project, monkeypatch):
    project("pyproject.toml", '[tool.cue-ledger]\ncomposer = "ours:three"\njson = true\n')
    project("ours.py", "def three(question):\n    return 3\n")
    monkeypatch.chdir(project("deep/sums.csv", "question,gold\nHow many?,3\n").parent)
    below = cli("run", "sums.csv").json
    monkeypatch.chdir("..")
    assert below["metrics"]["correct"] == 1
    assert cli("run", "deep/sums.csv").json["version"] == below["version"]

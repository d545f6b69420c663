import subprocess
import sys

import pytest


def test_the_demo_shows_the_loop_and_can_be_run_twice(cli, db):
    first = cli("demo", "--db", db)
    cues = cli("cues", "--composer", "surface", "--db", db, "--json").json
    second = cli("demo", "--db", db)
    assert first.code == second.code == 0
    assert first.out.partition("\n5. ")[0] == second.out.partition("\n5. ")[0]
    assert cli("cues", "--composer", "surface", "--db", db, "--json").json == cues
    assert "A confuser that vetoed" in first.out and max(map(len, first.out.splitlines())) <= 100
    wrong = {run["composer"] for run in cli("runs", "--db", db, "--json").json if run["wrong"]}
    assert wrong == {"surface"}
    proposals = cli("graduation", "list", "--db", db, "--json").json
    assert {(p["composer"], p["status"]) for p in proposals} == {("reader", "proposed")}


@pytest.mark.parametrize(("file", "composer"), [("gsm8k-train", "surface"), ("mawps", "reader")])
def test_running_a_public_set_again_changes_no_count(cli, db, data_dir, file, composer):
    seen = []
    for _ in range(2):
        assert cli("run", data_dir / f"{file}.jsonl", "--composer", composer, "--db", db).code < 2
        seen.append(cli("cues", "--composer", composer, "--db", db, "--json").json)
    assert seen[0] == seen[1] and seen[0][0]["floor"] > 0


def test_help_loads_no_database_or_web_library():
    command = [sys.executable, "-X", "importtime", "-m", "ledger_runners", "--help"]
    trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in trace.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"ledger", "sqlalchemy", "psycopg", "fastapi", "uvicorn", "httpx", "jinja2"}

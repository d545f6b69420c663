"""Help, and the command as a process among pipes."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer import Typer
from typer.main import get_command

from ledger_runners.cli import app
from ledger_runners.cli.help import SECTIONS

COMMAND = [sys.executable, "-m", "ledger_runners"]


def paths(command, path=()):
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from paths(inner, (*path, name))


def test_every_command_is_in_one_section_of_the_help():
    listed = [name for names in SECTIONS.values() for name in names]
    assert sorted(listed) == sorted(get_command(app).commands)


def test_a_command_is_built_only_when_it_is_asked_for():
    root = get_command(app)
    root.get_help(root.context_class(root))
    assert root.commands["audit"].name == "audit"
    built = [name for name, each in root.commands.data.items() if not isinstance(each, Typer)]
    assert built == ["audit"]


def test_no_help_is_cut_short_or_shows_a_python_type(cli):
    for path in paths(get_command(app)):
        shown = cli(*path, "-h")
        assert shown.code == 0 and max(map(len, shown.out.splitlines())) <= 100
        assert not re.search(r"[a-z]\.\.\.|<(?:str|int|float|path|list)", shown.out), path


def test_help_loads_no_database_or_web_library():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]
    trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in trace.splitlines()}
    assert "typer" in loaded
    heavy = "msgspec numpy sqlalchemy psycopg fastapi uvicorn httpx jinja2"
    assert not loaded & set(heavy.split())


def test_a_closed_pipe_costs_an_import_no_run(cli):
    Path("a.csv").write_text("model,question,gold,answer\na,Q?,1,1\nb,Q?,1,1\n")
    reading_end, pipe = os.pipe()
    os.close(reading_end)
    subprocess.run([sys.executable, "-u", *COMMAND[1:], "import", "a.csv"], stdout=pipe)
    os.close(pipe)
    assert [run["composer"] for run in cli("runs", "--json").json] == ["b", "a"]


def test_output_that_is_not_utf8_spells_out_what_it_lacks(cli):
    cli("run", "practice", "--composer", "surface")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "calibrate"], env=env, capture_output=True, check=True)
    assert b"No \\u03b8 meets" in done.stdout


@pytest.mark.parametrize(
    "command",
    [("export", "-o"), ("baseline", "export", "latest", "-o"), ("gate", "--junit")],
)
def test_no_output_replaces_the_ledger(cli, command):
    cli("run", "practice", "--composer", "surface")
    result = cli(*command, "./ledger.db")
    assert result.code == 2 and "the ledger itself" in result.err
    assert cli("verify").code == 0


def test_reports_fit_100_columns_whatever_the_names(cli):
    for _ in range(2):
        shown = cli(
            "run", "confusers-v1", "--composer", "surface", "--suite", "long name " * 9 + "x"
        )
    for out in (
        shown.out,
        cli("diff", "latest~1", "latest").out,
        cli("graduation", "why", "temporal-scope").out,
        cli("history", "confuser-v1-0063").out,
    ):
        assert out and all(len(line) <= 100 and line == line.rstrip() for line in out.splitlines())

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from ledger import Ledger
from tests.needs import missing
from tests.postgres import Postgres, binaries

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    if not binaries():
        terminalreporter.section(
            "PostgreSQL is not installed: its tests DID NOT RUN", "!", red=True
        )


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch):
    """A developer's own ledger and tokens must never reach a test."""
    for name in list(os.environ):
        if name.startswith("CUE_LEDGER_") and name != "CUE_LEDGER_DATA":
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgres():
    if not binaries():
        missing("PostgreSQL")
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    url = postgres.new_database()
    yield url
    postgres.drop_database(url)


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """The address of an empty database."""
    if request.param == "sqlite":
        return str(tmp_path / "test.db")
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def ledger(db):
    with Ledger.open(db) as opened:
        yield opened


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("CUE_LEDGER_DATA"):
        pytest.skip("CUE_LEDGER_DATA does not name a folder with the public data sets")
    return Path(os.environ["CUE_LEDGER_DATA"]).resolve()


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in a temporary folder."""
    from ledger_runners.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["cue-ledger", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run

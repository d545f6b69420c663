"""A throwaway PostgreSQL server on loopback."""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

# PostgreSQL refuses to run as root.
AS_USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def binaries():
    """The folder that holds initdb, or None."""
    places = ["/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/opt/homebrew/opt/postgresql*/bin"]
    folders = [folder for place in places for folder in sorted(glob.glob(place), reverse=True)]
    found = shutil.which("initdb", path=os.pathsep.join([os.environ.get("PATH", ""), *folders]))
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, *, fsync=False, standby_of=None):
        self.folder = Path(tempfile.mkdtemp(prefix="cue-ledger-pg-"))
        self.port, self.fsync = free_port(), fsync
        self.primary = standby_of
        if AS_USER:
            shutil.chown(self.folder, AS_USER)

    def __enter__(self):
        if self.primary:
            self._run("pg_basebackup", "-d", self.primary.url(), "-R", "-c", "fast", "--no-sync")
        else:
            settings = ("-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
            self._run("initdb", *settings)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={self.fsync} -c max_connections=200"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def url(self, database="postgres", user="postgres"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"t{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [binaries() / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, user=AS_USER, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

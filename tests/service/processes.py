"""`serve` and `worker` as real processes, and clients that keep them busy."""

import itertools
import json
import sys
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import alembic.command  # noqa: F401  (loaded once here, and not by every child)

import ledger_runners.service.server  # noqa: F401
from ledger import Ledger
from ledger_runners.cli import main
from ledger_runners.client import Client
from tests.store.backends import FORK, PATIENCE_SECONDS, wait_until
from tests.stories import BUYS, ME, case, says


class OneTick:
    """A schedule whose only tick is the moment of its making."""

    def __init__(self):
        self.tick, self.asked = datetime.now(UTC), 0

    def last(self, now):
        self.asked += 1
        return self.tick

    def next(self, now):
        return now + timedelta(days=1)


class Service:
    """The command in a forked process, which spares the imports.

    It calls `first` before it starts, which may wait at a gate or plant a fault.
    """

    def __init__(self, file, arguments, first):
        self.file = file
        file.touch()
        self.process = FORK.Process(target=self._main, args=(arguments, first))
        self.process.start()

    def _main(self, arguments, first):
        sys.stderr = self.file.open("w", buffering=1)
        sys.argv = ["cue-ledger", *map(str, arguments)]
        first()
        main()

    def lines(self, event=None):
        text = self.file.read_text()
        assert text[:1] in ("", "{"), text
        lines = map(json.loads, text.split("\n")[:-1])
        return [line for line in lines if event in (None, line["event"])]

    def wait_for(self, event):
        wait_until(lambda: self.lines(event) or not self.process.is_alive())
        assert self.lines(event), self.file.read_text()
        return self.lines(event)[0]

    @property
    def url(self):
        return self.wait_for("listening")["url"]

    def stop(self):
        self.process.terminate()
        return self.exit_code()

    def exit_code(self):
        self.process.join(PATIENCE_SECONDS)
        return self.process.exitcode

    def kill(self):
        self.process.kill()
        self.process.join()


class Load:
    def __init__(self):
        self.acknowledged, self.errors, self.over = {}, [], False
        self._numbers = itertools.count()

    def write(self, client):
        try:
            while not self.over:
                number = next(self._numbers)
                self.acknowledged[str(number)] = client.record_case(case(number), says(5), **ME)
        except Exception as error:
            self.errors.append(error)

    def wait_for(self, more):
        target = len(self.acknowledged) + more
        wait_until(lambda: len(self.acknowledged) >= target or self.errors)
        assert not self.errors

    def assert_all_kept_once(self, db):
        assert not self.errors
        with Ledger.open(db) as ledger:
            logged = [(e.data["case"]["id"], e.position) for e in ledger.events(limit=10**6)]
            assert sorted(logged) == sorted((n, r.position) for n, r in self.acknowledged.items())
            assert ledger.reliability(BUYS, composer="mine").correct == len(logged)
            assert ledger.verify().ok


@contextmanager
def load_on(url, retries=30):
    load = Load()
    with Client(url, retries=retries) as client:
        writers = [threading.Thread(target=load.write, args=[client]) for _ in range(4)]
        for writer in writers:
            writer.start()
        try:
            yield load
        finally:
            load.over = True
            for writer in writers:
                writer.join()

"""A ledger that goes by its path, for a process that outlives the file."""

import threading
from pathlib import Path

from ledger.domain.errors import Unavailable
from ledger.engine.reading import Engine
from ledger.facade import Ledger

_CHECK_EVERY_SECONDS = 0.1


class NoLedgerYet(Unavailable):
    """Nothing has made the ledger's file, or it has been deleted."""


class FollowedLedger(Ledger):
    """Whichever ledger is at an address now. It never makes a file.

    While there is no file, every method raises NoLedgerYet.
    """

    def __init__(self, address: str) -> None:
        self._address = address
        self._path = Path(address.removeprefix("sqlite:///")).expanduser()
        self._opened: Ledger | None = None
        self._opened_file: tuple[int, int] | None = None
        self._lock, self._closed = threading.RLock(), threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def open_now(self) -> None:
        """Raise now what the first query would: NoLedgerYet, Unavailable or InvalidInput."""
        _ = self._engine

    def close(self) -> None:
        """Close the ledger that is open, and stop following the path."""
        self._closed.set()
        with self._lock:
            if self._opened:
                self._opened.close()

    @property
    def _engine(self) -> Engine:  # type: ignore[override]
        with self._lock:
            self._let_go_if_replaced()
            if self._opened is None:
                self._opened_file = self._file()
                self._opened = self._open()
            return self._opened._engine

    def _open(self) -> Ledger:
        try:
            return Ledger.open(self._address, create=False)
        except Unavailable as error:
            if self._opened_file is None and self._path.parent.is_dir():
                raise NoLedgerYet(str(error)) from None
            raise

    def _watch(self) -> None:
        """A deleted file is let go at once, or its successor would share its write-ahead index."""
        while not self._closed.wait(_CHECK_EVERY_SECONDS):
            self._let_go_if_replaced()

    def _let_go_if_replaced(self) -> None:
        with self._lock:
            if self._opened and self._file() != self._opened_file:
                self._opened.close()
                self._opened = None

    def _file(self) -> tuple[int, int] | None:
        try:
            found = self._path.stat()
        except (OSError, ValueError):
            return None
        return found.st_dev, found.st_ino

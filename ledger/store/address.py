"""From what a user typed to a pool of connections, and a name for it that holds no password."""

import os
import re
import sqlite3
import time
from pathlib import Path

import sqlalchemy as sa

from ledger.domain.errors import InvalidInput, Unavailable

_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_SCHEME = re.compile(r"([A-Za-z][\w+]+):/")
# A mistyped URL must not be taken for a path, because errors quote paths.
_NOT_A_PATH = re.compile(r"://|:[^/\\]*@|password\s*=|\0", re.IGNORECASE)
# Without these, a session whose server vanished with no reset would wait for ever.
_NETWORK_DEFAULTS = {
    "connect_timeout": 10,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


def connect(
    address: str | os.PathLike[str], *, create: bool, wait_seconds: float, durable: bool = True
) -> tuple[sa.Engine, str, str]:
    """The pool, a name to show, and an address that another process can open."""
    text = os.fspath(address)
    if found := _POSTGRES.match(text):
        return *_postgres(text[found.end() :]), text
    text = text.removeprefix("sqlite:///")
    if found := _SCHEME.match(text):
        raise InvalidInput(f"the database is a file path or a postgresql:// URL, not {found[1]}:")
    if not text or _NOT_A_PATH.search(text):
        raise InvalidInput("the database is a file path or a postgresql:// URL")
    path = Path(text).expanduser().absolute()
    if not path.parent.is_dir():
        raise Unavailable(f"cannot open {text}: its folder does not exist")
    if not create and not path.exists():
        raise Unavailable(f"there is no ledger at {text}; record a run first, or give --db")

    if path.is_file() and not may_write(path):
        # Whether a writer is at work is asked anew for each connection, so none is pooled.
        engine = _engine("sqlite://", lambda: _open_to_read(path, wait_seconds), pooled=False)
        return engine, text, str(path)

    def open_file() -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=wait_seconds, check_same_thread=False)
        try:
            _use_wal(connection, wait_seconds)
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
            if durable:  # on macOS a plain fsync leaves the bytes in the drive's cache
                connection.execute("PRAGMA fullfsync = ON")
                connection.execute("PRAGMA checkpoint_fullfsync = ON")
            connection.execute("PRAGMA cache_size = -16384")
        except BaseException:
            connection.close()
            raise
        return connection

    return _engine("sqlite://", open_file), text, str(path)


def _postgres(rest: str) -> tuple[sa.Engine, str]:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict

    # The driver's own complaints about a URL quote it, password and all.
    malformed = InvalidInput(
        "the postgresql:// URL is malformed; percent-encode any @, / or % in its user and password"
    )
    user, at, _ = rest.rpartition("@")
    if at and ("@" in user or ("/" in user and ":" in user.partition("/")[0])):
        raise malformed
    try:
        given = conninfo_to_dict(f"postgresql://{rest}")
    except (psycopg.Error, UnicodeError):
        raise malformed from None
    if not re.fullmatch("[0-9,]*", str(given.get("port", ""))):
        raise malformed
    if not str(given.get("port", "")).strip(","):
        given.pop("port", None)  # several hosts with no port give a list of empty ones
    settings = {**_NETWORK_DEFAULTS, **given, "client_encoding": "utf8"}
    conninfo = psycopg.conninfo.make_conninfo("", **settings)
    where = ":".join(str(given[part]) for part in ("host", "port") if part in given)
    # Prepared statements break behind PgBouncer in transaction mode.
    engine = _engine(
        "postgresql+psycopg://", lambda: psycopg.connect(conninfo, prepare_threshold=None)
    )
    return engine, f"postgresql://{where}/{given.get('dbname', '')}"


def _engine(dialect: str, creator: object, *, pooled: bool = True) -> sa.Engine:
    pool = {"poolclass": sa.QueuePool, "pool_size": 8, "max_overflow": 16, "pool_use_lifo": True}
    # Autocommit, because each kind of transaction begins with its own statement.
    return sa.create_engine(
        dialect,
        creator=creator,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        **(pool if pooled else {"poolclass": sa.NullPool}),
    )


def may_write(path: Path) -> bool:
    """Whether this process may write a SQLite file, and the files beside it."""
    effective = os.access in os.supports_effective_ids
    return all(os.access(each, os.W_OK, effective_ids=effective) for each in (path, path.parent))


def _open_to_read(path: Path, wait_seconds: float) -> sqlite3.Connection:
    """Open a file without making the two files beside it that its write-ahead log needs."""
    has_log, has_index = (Path(f"{path}-{suffix}").exists() for suffix in ("wal", "shm"))
    if not has_log:
        options = "immutable=1"  # no writer has it open, and the file holds everything
    elif has_index or os.name != "posix":
        options = "mode=ro"
    else:
        options = "mode=ro&vfs=unix-none"  # a copy, whose log has to be indexed in memory
    uri = f"{path.as_uri()}?{options}"
    connection = sqlite3.connect(uri, timeout=wait_seconds, uri=True, check_same_thread=False)
    if has_log and not has_index:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _use_wal(connection: sqlite3.Connection, wait_seconds: float) -> None:
    """Changing the journal mode ignores the busy timeout, so simultaneous first opens retry."""
    deadline = time.monotonic() + wait_seconds
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)

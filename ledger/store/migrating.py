"""Bringing a database to this release's format when it is opened."""

import threading

import sqlalchemy as sa

from ledger.bundled import bundled
from ledger.domain.errors import Unavailable
from ledger.store.database import Database

# Alembic takes longer to import than the rest of an open, so an up-to-date database never loads it.
FORMAT = "1"
VERSION_TABLE = "ledger_format"
_ALEMBIC = threading.Lock()  # Alembic keeps its context in a module global


def migrate(database: Database) -> None:
    with database.reading() as connection:
        if _is_current(database, connection):
            return
    from alembic import command
    from alembic.config import Config

    with _ALEMBIC, database.writing(append_lock=True) as connection:
        if not _is_current(database, connection):
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
            command.upgrade(config, "head")


def _is_current(database: Database, connection: sa.Connection) -> bool:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return False
    found = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if found is not None and not (found.isdecimal() and int(found) <= int(FORMAT)):
        raise Unavailable(
            f"database {database.name} has format {found}, from a newer release than this one, "
            f"which reads up to format {FORMAT}; upgrade cue-ledger"
        )
    return bool(found == FORMAT)

"""Bringing a database to this release's format when it is opened."""

import threading

import sqlalchemy as sa

from ledger.bundled import bundled
from ledger.domain.errors import Unavailable
from ledger.store.database import Database

# Alembic takes longer to import than the rest of an open, so an up-to-date database never loads it.
FORMAT = "2"
VERSION_TABLE = "ledger_format"
_ALEMBIC = threading.Lock()  # Alembic keeps its context in a module global
# The ledger is in the first schema of the search path, and one further along is someone else's.
# Only under the default path does a role's own schema not hide the ledger in `public`.
_SCHEMA = sa.text(
    f"""SELECT coalesce(
        (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
         WHERE c.oid = to_regclass('{VERSION_TABLE}')
           AND current_setting('search_path') = '"$user", public'),
        current_schema())"""
)


def migrate(database: Database) -> None:
    """Raises ReadOnly if there is something to do, and the database cannot be written."""
    if stored_format(database) == FORMAT:
        return
    from alembic import command
    from alembic.config import Config

    with _ALEMBIC, database.writing(append_lock=True) as connection:
        found = _format(database, connection)
        if found is None:
            _check_encoding(database, connection)
        if found != FORMAT:
            enter_schema(connection)
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
            command.upgrade(config, "head")


def stored_format(database: Database) -> str | None:
    """None if the database holds no ledger. Raises Unavailable for a newer release's."""
    with database.reading() as connection:
        return _format(database, connection)


def enter_schema(connection: sa.Connection) -> str | None:
    """Make the ledger's schema the only one that this transaction sees, and give its name."""
    if schema := _schema(connection):
        connection.execute(
            sa.select(sa.func.set_config("search_path", sa.func.quote_ident(schema), True))
        )
    return schema


def _schema(connection: sa.Connection) -> str | None:
    return connection.scalar(_SCHEMA) if connection.dialect.name == "postgresql" else None


def _format(database: Database, connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE, _schema(connection)):
        return None
    found: str | None = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if found is not None and not (found.isdecimal() and int(found) <= int(FORMAT)):
        raise Unavailable(
            f"database {database.name} has format {found}, from a newer release than this one, "
            f"which reads up to format {FORMAT}; upgrade cue-ledger"
        )
    return found


def _check_encoding(database: Database, connection: sa.Connection) -> None:
    if database.is_postgres:
        encoding = connection.scalar(sa.select(sa.func.current_setting("server_encoding")))
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise Unavailable(
                f"database {database.name} has the encoding {encoding}, which cannot hold every "
                "text; create it with ENCODING 'UTF8'"
            )

"""Runs the migrations, for `Ledger.open` and for the plain `alembic` command."""

import os

import sqlalchemy as sa
from alembic import context

from ledger.store.database import Database
from ledger.store.migrating import VERSION_TABLE, enter_schema
from ledger.store.tables import metadata


def run(connection: sa.Connection) -> None:
    context.configure(
        connection,
        target_metadata=metadata,
        version_table=VERSION_TABLE,
        # The database may be shared with others' tables, and derived ones are not migrated.
        include_name=lambda name, kind, _: kind != "table" or name in metadata.tables,
    )
    context.run_migrations()


if context.is_offline_mode():
    raise SystemExit("these migrations need a connection; leave out --sql")
if given := context.config.attributes.get("connection"):
    run(given)
else:
    address = context.get_x_argument(as_dictionary=True).get("db")
    database = Database(address or os.environ.get("CUE_LEDGER_DB") or "ledger.db")
    with database.writing(append_lock=True) as connection:
        enter_schema(connection)
        run(connection)
    database.close()

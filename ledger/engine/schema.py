"""Keeping a database's derived tables, views and generations in step with the projectors."""

import sqlalchemy as sa

from ledger.projections import PROJECTORS
from ledger.store import derived, generations
from ledger.store.database import Database
from ledger.store.migrating import enter_schema, migrate
from ledger.store.tables import metadata


def prepare(database: Database) -> None:
    """Migrate the database, and give it the tables of any projector that is new or changed."""
    migrate(database)
    with database.reading() as connection:
        versions = {name: each.version for name, each in generations.live(connection).items()}
    if any(versions.get(name, 0) < projector.version for name, projector in PROJECTORS.items()):
        with database.writing(append_lock=True) as connection:
            reconcile(connection)


def scratch() -> Database:
    """Empty projections in a temporary file, for a replay that must not touch the ledger."""
    database = Database(":memory:")
    with database.writing() as connection:
        metadata.create_all(connection)
        reconcile(connection)
    return database


def reconcile(connection: sa.Connection, *, even_if_newer: bool = False) -> None:
    """Create, reshape and retire derived tables. It needs the append lock.

    What a newer release built is left alone, unless `even_if_newer`.
    """
    schema, live = enter_schema(connection), generations.live(connection)
    newer = {
        name for name, p in PROJECTORS.items() if name in live and live[name].version > p.version
    }
    if even_if_newer:
        newer = set()
    stored = derived.stored_tables(connection, schema)
    for name in sorted(PROJECTORS.keys() - newer):
        projector = PROJECTORS[name]
        fits = all(
            table.name in stored and derived.has_shape(connection, schema, table)
            for table in projector.tables
        )
        if not fits:
            derived.make_anew(connection, schema, projector.tables, projector.views)
            generations.forget_projector(connection, name)
        elif name not in live or live[name].version != projector.version:
            altered = derived.altered_views(connection, projector.views)
            derived.make_views(connection, {view: projector.views[view] for view in altered})
        if not fits or name not in live:
            generations.create(connection, name, projector.version, "live")
    if not newer:
        declared = {table.name for projector in PROJECTORS.values() for table in projector.tables}
        derived.drop_tables(connection, stored - declared)
        for name in live.keys() - PROJECTORS.keys():
            generations.forget_projector(connection, name)


def declared_views() -> dict[str, str]:
    """The query of every documented view, by name."""
    return {name: query for each in PROJECTORS.values() for name, query in each.views.items()}

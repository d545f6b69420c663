"""Derived tables and views: made from the projectors' declarations, and never migrated."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, Literal, Protocol, TypeVar, get_args, get_origin, get_type_hints

import sqlalchemy as sa

from ledger.store.tables import BIG, TEXT

R = TypeVar("R", bound=tuple[Any, ...], covariant=True)
_TYPES: dict[type, Any] = {str: TEXT, int: BIG, bool: sa.Boolean(), float: sa.Double()}
_GRANTS_ON_GENERATIONS = sa.text(
    "SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, privilege_type"
    " FROM pg_class, aclexplode(relacl) WHERE oid = 'ledger_generations'::regclass"
)


class Declared(Protocol[R]):
    """A table as a projector declares it."""

    @property
    def name(self) -> str: ...

    @property
    def row(self) -> type[R]: ...

    @property
    def indexes(self) -> Sequence[Sequence[str]]: ...

    def __hash__(self) -> int: ...


def is_derived(name: str) -> bool:
    """Whether a table of that name is a projector's."""
    return name.startswith("ledger_") and name.endswith("_rows")


@cache
def table_of(declared: Declared[Any]) -> sa.Table:
    """A column for each field of the row, and one for the generation."""
    if not is_derived(declared.name):
        raise ValueError(f"a projector's table is named ledger_…_rows, not {declared.name}")
    return sa.Table(
        declared.name,
        sa.MetaData(),
        *(_column(name, hint) for name, hint in get_type_hints(declared.row).items()),
        sa.Column("generation", BIG, nullable=False),
        # No index starts with the generation: statistics know nothing of a new one, and
        # PostgreSQL would take it for a single row and scan all of it.
        sa.PrimaryKeyConstraint("key", "generation"),
        *(sa.Index(f"{declared.name}_by_{'_'.join(on[:2])}", *on) for on in declared.indexes),
    )


def stored_tables(connection: sa.Connection, schema: str | None) -> set[str]:
    """The names of the derived tables that the database has."""
    return set(filter(is_derived, sa.inspect(connection).get_table_names(schema)))


def has_shape(connection: sa.Connection, schema: str | None, declared: Declared[Any]) -> bool:
    """Whether the stored table has the declared columns and indexes."""
    table, inspector = table_of(declared), sa.inspect(connection)
    columns = {
        (column["name"], column["type"].python_type, column["nullable"])
        for column in inspector.get_columns(table.name, schema)
    }
    # People may add indexes of their own.
    indexes = {tuple(each["column_names"]) for each in inspector.get_indexes(table.name, schema)}
    wanted = {(column.name, column.type.python_type, column.nullable) for column in table.c}
    return columns == wanted and indexes >= set(map(tuple, declared.indexes))


def make_anew(
    connection: sa.Connection,
    schema: str | None,
    tables: Collection[Declared[Any]],
    views: Mapping[str, str],
) -> None:
    """Replace these tables by empty ones, and point the views at them."""
    run, stored = connection.exec_driver_sql, stored_tables(connection, schema)
    old = [table.name for table in tables if table.name in stored]
    if connection.dialect.name == "postgresql":
        # Dropping a table first would drop its views, with their grants and what is built on them.
        for name in old:
            for index in sa.inspect(connection).get_indexes(name, schema):
                run(f'DROP INDEX "{index["name"]}"')
            run(f"ALTER TABLE {name} RENAME TO {name}_old")
        leftovers = [f"{name}_old" for name in old]
    else:
        drop_tables(connection, old)
        leftovers = []
    for table in tables:
        table_of(table).create(connection)
        _share(connection, table.name)
    make_views(connection, views)
    drop_tables(connection, leftovers)


def make_views(connection: sa.Connection, views: Mapping[str, str]) -> None:
    """Create the views, or put their queries back."""
    for name, query in views.items():
        if connection.dialect.name == "postgresql":
            _replace_view(connection, name, query)
        else:
            connection.exec_driver_sql(f"DROP VIEW IF EXISTS {name}")
            connection.exec_driver_sql(f"CREATE VIEW {name} AS {query}")


def altered_views(connection: sa.Connection, views: Mapping[str, str]) -> list[str]:
    """The names of those that are missing, or that have another query."""
    return [name for name, query in views.items() if not _is_view_of(connection, name, query)]


def drop_tables(connection: sa.Connection, names: Collection[str]) -> None:
    """Drop derived tables by name."""
    for name in names:
        connection.exec_driver_sql(
            f"DROP TABLE {connection.dialect.identifier_preparer.quote(name)}"
        )


def _column(name: str, hint: Any) -> sa.Column[Any]:
    nullable = type(None) in get_args(hint)
    if nullable:
        hint = get_args(hint)[0]
    kind = str if get_origin(hint) is Literal else hint
    return sa.Column(name, _TYPES[kind], nullable=nullable)


def _share(connection: sa.Connection, name: str) -> None:
    """Whoever may read or move the checkpoints may do the same to the rows."""
    if connection.dialect.name == "postgresql":
        for role, privilege in connection.execute(_GRANTS_ON_GENERATIONS).all():
            role = role.replace("%", "%%")
            connection.exec_driver_sql(f"GRANT {privilege} ON {name} TO {role}")


def _replace_view(connection: sa.Connection, name: str, query: str) -> None:
    """In place if its columns allow that, which keeps its grants."""
    run = connection.exec_driver_sql
    run("SAVEPOINT view")
    try:
        run(f"CREATE OR REPLACE VIEW {name} AS {query}")
    except sa.exc.ProgrammingError:
        run("ROLLBACK TO view")
        run(f"DROP VIEW IF EXISTS {name}")
        run(f"CREATE VIEW {name} AS {query}")


def _is_view_of(connection: sa.Connection, name: str, query: str) -> bool:
    if connection.dialect.name != "postgresql":
        found = sa.text("SELECT sql FROM sqlite_master WHERE type = 'view' AND name = :name")
        text = connection.scalar(found, {"name": name}) or ""
        return text.split() == f"CREATE VIEW {name} AS {query}".split()
    if not connection.scalar(sa.select(sa.func.to_regclass(name))):
        return False

    # PostgreSQL keeps a view reworded, but the same query has the same plan.
    def plan(source: str) -> list[Any]:
        explain = f"EXPLAIN (VERBOSE, COSTS OFF) SELECT * FROM {source}"
        lines = connection.exec_driver_sql(explain).scalars()
        return [line for line in lines if not line.startswith("Query Identifier")]

    kept = connection.scalar(sa.select(sa.func.pg_get_viewdef(sa.func.to_regclass(name))))
    kept = (kept or "SELECT").rstrip(";").replace("%", "%%")
    return plan(f"({kept}) AS v") == plan(f"({query}) AS v")

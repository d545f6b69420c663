"""The triggers by which the database itself refuses to change the log."""

import sqlalchemy as sa

_REFUSAL = "BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END"
_SQLITE = {
    "ledger_events_no_update": f"BEFORE UPDATE ON ledger_events {_REFUSAL}",
    "ledger_events_no_delete": f"BEFORE DELETE ON ledger_events {_REFUSAL}",
    # INSERT OR REPLACE deletes without firing the delete trigger.
    "ledger_events_no_replace": f"""BEFORE INSERT ON ledger_events
    WHEN EXISTS (SELECT 1 FROM ledger_events WHERE position >= NEW.position)
      OR EXISTS (SELECT 1 FROM ledger_events WHERE key = NEW.key) {_REFUSAL}""",
}

_TRIGGER = "ledger_events_append_only"
_FUNCTION = "BEGIN RAISE EXCEPTION 'the event log is append-only'; END"
_BEFORE_UPDATE_DELETE_OR_TRUNCATE = 58  # as pg_trigger.tgtype has it
_POSTGRES = (
    "CREATE OR REPLACE FUNCTION ledger_refuse_change() RETURNS trigger LANGUAGE plpgsql"
    f" AS $$ {_FUNCTION} $$",
    f"DROP TRIGGER IF EXISTS {_TRIGGER} ON ledger_events",
    f"CREATE TRIGGER {_TRIGGER} BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_events"
    " FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_change()",
    f"ALTER TABLE ledger_events ENABLE ALWAYS TRIGGER {_TRIGGER}",
)
_SOUND_POSTGRES_TRIGGER = sa.text(
    f"""SELECT prosrc FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid
    WHERE tgrelid = 'ledger_events'::regclass AND tgname = '{_TRIGGER}' AND tgenabled = 'A'
      AND tgtype = {_BEFORE_UPDATE_DELETE_OR_TRUNCATE} AND tgqual IS NULL AND tgattr = ''"""
)


def altered_guards(connection: sa.Connection) -> list[str]:
    """The names of the triggers that are missing, disabled or changed."""
    if connection.dialect.name == "postgresql":
        source = connection.scalar(_SOUND_POSTGRES_TRIGGER) or ""
        return [] if source.split() == _FUNCTION.split() else [_TRIGGER]
    rows = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
    found = {name: text.split() for name, text in rows}
    return [name for name in _SQLITE if found.get(name) != _sqlite_trigger(name).split()]


def restore_guards(connection: sa.Connection) -> None:
    """Put the triggers back as they should be."""
    if connection.dialect.name == "postgresql":
        statements = list(_POSTGRES)
    else:
        statements = [f"DROP TRIGGER IF EXISTS {name}" for name in _SQLITE]
        statements += map(_sqlite_trigger, _SQLITE)
    for statement in statements:
        connection.exec_driver_sql(statement)


def _sqlite_trigger(name: str) -> str:
    return f"CREATE TRIGGER {name} {_SQLITE[name]}"

"""Format 1: the log with its guards, and the record of generations and rebuilds."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

SQLITE = [
    *(
        f"""CREATE TRIGGER ledger_events_no_{verb.lower()} BEFORE {verb} ON ledger_events
        BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END"""
        for verb in ("UPDATE", "DELETE")
    ),
    # INSERT OR REPLACE deletes without firing the delete trigger.
    """CREATE TRIGGER ledger_events_no_replace BEFORE INSERT ON ledger_events
    WHEN EXISTS (SELECT 1 FROM ledger_events WHERE position >= NEW.position)
      OR EXISTS (SELECT 1 FROM ledger_events WHERE key = NEW.key)
    BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END""",
]

POSTGRESQL = [
    """CREATE FUNCTION ledger_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE EXCEPTION 'the event log is append-only'; END $$""",
    """CREATE TRIGGER ledger_events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_events
    FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_change()""",
    "ALTER TABLE ledger_events ENABLE ALWAYS TRIGGER ledger_events_append_only",
    # `lines` has one event a line: type, schema version, key, question and data, between tabs.
    # Plans are cached, and one made while the log was empty would scan it ever after.
    r"""CREATE FUNCTION ledger_append(now_us bigint, wait_ms integer, lines text) RETURNS bigint[]
    LANGUAGE plpgsql SET enable_seqscan = off AS $$
    DECLARE
        last bigint; stamp bigint; previous text; link text; line text; field text[];
        batch text[]; links text[] := '{}'; known bigint; same boolean; positions bigint[] := '{}';
    BEGIN
        IF current_setting('transaction_isolation') <> 'read committed' THEN
            RAISE EXCEPTION 'appending needs READ COMMITTED' USING ERRCODE = 'CL412';
        END IF;
        IF current_setting('synchronous_commit') = 'off' THEN
            PERFORM set_config('synchronous_commit', 'on', true);
        END IF;
        IF wait_ms > 0 THEN
            PERFORM set_config('lock_timeout', wait_ms::text, true);
        END IF;
        PERFORM pg_advisory_xact_lock(109355863926116);
        SELECT e.position, e.recorded_us, e.hash INTO last, stamp, previous
        FROM ledger_events e ORDER BY e.position DESC LIMIT 1;
        last := coalesce(last, 0);
        stamp := greatest(stamp, now_us);
        previous := coalesce(previous, repeat('0', 64));
        batch := string_to_array(lines, E'\n');
        IF cardinality(batch) > 1 THEN
            link := previous;
            FOREACH line IN ARRAY batch LOOP
                link := encode(sha256(convert_to(concat_ws(
                    E'\t', link, last + cardinality(links) + 1, stamp, line), 'UTF8')), 'hex');
                links := array_append(links, link);
            END LOOP;
            BEGIN
                INSERT INTO ledger_events
                SELECT last + n, stamp, split_part(l, E'\t', 1), split_part(l, E'\t', 2)::bigint,
                    split_part(l, E'\t', 3), nullif(split_part(l, E'\t', 4), ''),
                    split_part(l, E'\t', 5), h
                FROM unnest(batch, links) WITH ORDINALITY AS each_one (l, h, n);
                RETURN ARRAY(SELECT generate_series(last + 1, last + cardinality(batch)));
            EXCEPTION WHEN unique_violation THEN
                NULL;  -- some are retries or conflicts, which the slower loop tells apart
            END;
        END IF;
        FOREACH line IN ARRAY batch LOOP
            field := string_to_array(line, E'\t');
            link := encode(sha256(convert_to(
                concat_ws(E'\t', previous, last + 1, stamp, line), 'UTF8')), 'hex');
            INSERT INTO ledger_events VALUES (
                last + 1, stamp, field[1], field[2]::bigint, field[3], nullif(field[4], ''),
                field[5], link
            ) ON CONFLICT (key) DO NOTHING;
            IF FOUND THEN
                last := last + 1;
                previous := link;
                known := last;
            ELSE
                SELECT e.position, e.data = field[5] INTO known, same
                FROM ledger_events e WHERE e.key = field[3];
                IF NOT same THEN
                    RAISE EXCEPTION 'the key is taken'
                    USING ERRCODE = 'CL409', DETAIL = cardinality(positions)::text;
                END IF;
            END IF;
            positions := array_append(positions, known);
        END LOOP;
        RETURN positions;
    END $$""",
]


def upgrade() -> None:
    _log_and_bookkeeping()
    own = POSTGRESQL if op.get_bind().dialect.name == "postgresql" else SQLITE
    for statement in own:
        op.get_bind().exec_driver_sql(statement)


def _log_and_bookkeeping() -> None:
    op.create_table(
        "ledger_events",
        sa.Column("position", BIG, primary_key=True, autoincrement=False),
        *_columns({"recorded_us": BIG, "type": TEXT, "schema_version": BIG, "key": TEXT}),
        *_columns({"question": TEXT, "data": TEXT, "hash": TEXT}, ["question"]),
    )
    op.create_index("ledger_events_by_key", "ledger_events", ["key"], unique=True)
    op.create_index(
        "ledger_events_by_question", "ledger_events", ["question"], **_where("question IS NOT NULL")
    )
    op.create_table(
        "ledger_generations",
        sa.Column("id", BIG, sa.Identity(), primary_key=True),
        *_columns({"projector": TEXT, "version": BIG, "state": TEXT, "position": BIG}),
        *_columns({"halted_at": BIG, "halted_because": TEXT}, ["halted_at", "halted_because"]),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ledger_generations_one_live",
        "ledger_generations",
        ["projector"],
        unique=True,
        **_where("state = 'live'"),
    )
    op.create_table(
        "ledger_rebuilds",
        sa.Column("id", BIG, sa.Identity(), primary_key=True),
        *_columns({"cause": TEXT, "tick_us": BIG, "started_us": BIG}, ["tick_us"]),
        *_columns({"finished_us": BIG, "status": TEXT}, ["finished_us"]),
        *_columns({"position": BIG, "notes": TEXT}, ["position"]),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ledger_rebuilds_one_for_each_tick", "ledger_rebuilds", ["tick_us"], unique=True
    )


def _columns(types: dict[str, Any], nullable: Sequence[str] = ()) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=name in nullable) for name, kind in types.items()]


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": sa.text(condition), "postgresql_where": sa.text(condition)}

"""Format 1: the log with its guards, the read models, and the views over them."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
BOOL = sa.Boolean()
REAL: sa.Double[float] = sa.Double()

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

VIEWS = [
    """CREATE VIEW ledger_outcomes AS
    SELECT o.key AS position, o.run_id, r.suite, r.role, o.composer, o.version, o.case_id,
        o.question AS question_digest, o.category, o.expected, o.outcome, o.verdict, o.answer,
        o.gold, o.stage, o.corrected, coalesce(r.gated, FALSE) AS gated,
        coalesce(r.retracted, FALSE) AS retracted
    FROM ledger_outcome_rows o
    JOIN ledger_generations g ON g.id = o.generation AND g.state = 'live' AND g.halted_at IS NULL
    LEFT JOIN ledger_run_rows r ON r.key = o.run_id AND r.generation = o.generation""",
    """CREATE VIEW ledger_reliabilities AS
    SELECT t.composer, t.version, t.kind, t.cue, t.op, t.unit_shape, t.correct, t.wrong,
        t.estimate, t.floor, t.ceiling, t.vetoes > 0 AS vetoed
    FROM ledger_tally_rows t
    JOIN ledger_generations g
        ON g.id = t.generation AND g.state = 'live' AND g.halted_at IS NULL""",
]


def upgrade() -> None:
    _log_and_bookkeeping()
    _read_models()
    own = POSTGRESQL if op.get_bind().dialect.name == "postgresql" else SQLITE
    for statement in own + VIEWS:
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


def _read_models() -> None:
    _read_model(
        "ledger_run_rows",
        {
            "key": TEXT,
            "position": BIG,
            "started_us": BIG,
            "composer": TEXT,
            "version": TEXT,
            "suite": TEXT,
            "role": TEXT,
            "gated": BOOL,
            "start": TEXT,
            "completed": BIG,
            "pinned": BIG,
            "retracted": BOOL,
            "solved": BIG,
            "spurious": BIG,
            "refused": BIG,
            "wrong": BIG,
            "excluded": BIG,
            "errors": BIG,
            "corrections": BIG,
        },
        nullable=["completed", "pinned"],
        indexes=[["composer", "position"], ["position"], ["suite", "position"]],
    )
    _read_model(
        "ledger_outcome_rows",
        {
            "key": BIG,
            "run_id": TEXT,
            "composer": TEXT,
            "version": TEXT,
            "case_id": TEXT,
            "question": TEXT,
            "category": TEXT,
            "expected": TEXT,
            "outcome": TEXT,
            "verdict": TEXT,
            "answer": TEXT,
            "gold": TEXT,
            "stage": TEXT,
            "corrected": BOOL,
        },
        nullable=["run_id", "expected", "answer", "gold", "stage"],
        indexes=[["case_id"], ["question"], ["run_id", "key"]],
    )
    _read_model(
        "ledger_tally_rows",
        {
            "key": TEXT,
            "composer": TEXT,
            "version": TEXT,
            "kind": TEXT,
            "cue": TEXT,
            "op": TEXT,
            "unit_shape": TEXT,
            "correct": BIG,
            "wrong": BIG,
            "vetoes": BIG,
            "estimate": REAL,
            "floor": REAL,
            "ceiling": REAL,
        },
        indexes=[["composer", "version"]],
    )
    _read_model("ledger_template_rows", {"key": TEXT, "marks": TEXT})
    _read_model(
        "ledger_version_rows",
        {
            "key": TEXT,
            "composer": TEXT,
            "version": TEXT,
            "position": BIG,
            "evidence": BIG,
            "correct": BIG,
            "wrong": BIG,
            "refused": BIG,
        },
        indexes=[["composer"]],
    )
    _read_model(
        "ledger_trail_rows", {"key": TEXT, "tally": TEXT, "entries": TEXT}, indexes=[["tally"]]
    )
    _read_model(
        "ledger_proposal_rows",
        {
            "key": TEXT,
            "composer": TEXT,
            "version": TEXT,
            "category": TEXT,
            "status": TEXT,
            "proposed_at": BIG,
            "unmet": TEXT,
            "decided_at": BIG,
            "regressions": TEXT,
        },
        nullable=["unmet", "decided_at"],
        indexes=[["composer", "version"]],
    )
    _read_model(
        "ledger_trial_rows",
        {
            "key": TEXT,
            "composer": TEXT,
            "version": TEXT,
            "role": TEXT,
            "suite": TEXT,
            "completed": BIG,
            "pinned": BIG,
        },
        indexes=[["composer", "version"]],
    )
    _read_model(
        "ledger_wrong_rows",
        {
            "key": BIG,
            "composer": TEXT,
            "version": TEXT,
            "role": TEXT,
            "suite": TEXT,
            "run_id": TEXT,
            "case_id": TEXT,
        },
        nullable=["run_id"],
        indexes=[["composer", "version", "role", "key"]],
    )
    _read_model(
        "ledger_answer_rows",
        {
            "key": TEXT,
            "composer": TEXT,
            "version": TEXT,
            "role": TEXT,
            "suite": TEXT,
            "question": TEXT,
            "case_id": TEXT,
            "answer": TEXT,
            "times": BIG,
        },
        indexes=[["composer", "version"]],
    )


def _read_model(
    name: str,
    types: dict[str, Any],
    nullable: Sequence[str] = (),
    indexes: Sequence[list[str]] = (),
) -> None:
    columns = _columns({**types, "generation": BIG}, nullable)
    op.create_table(name, *columns, sa.PrimaryKeyConstraint("key", "generation"))
    for index in indexes:
        op.create_index(f"{name}_by_{'_'.join(index[:2])}", name, index)


def _columns(types: dict[str, Any], nullable: Sequence[str] = ()) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=name in nullable) for name, kind in types.items()]


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": sa.text(condition), "postgresql_where": sa.text(condition)}

"""Format 2: an event's text can be erased, and derived tables are left to the engine."""

from alembic import op

revision = "2"
down_revision = "1"

# The one way past the log's guard. The last event must be an erasure, and must name each row with
# the seal of what is to stand there. `replacements` is JSON: [[position, version, data], …].
ERASE = r"""CREATE FUNCTION ledger_erase(replacements text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    changed bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(109355863926116);
    ALTER TABLE ledger_events DISABLE TRIGGER ledger_events_append_only;
    WITH erasure AS (
        SELECT type, data FROM ledger_events ORDER BY position DESC LIMIT 1
    ), claims AS (
        SELECT claim[1]::bigint AS position, claim[2] AS seal
        FROM erasure, regexp_matches(
            substring(data FROM '^\{"seals":[^}]*?\]\]'), '\[(\d+),"([0-9a-f]{64})"\]', 'g') claim
        WHERE type = 'text_erased'
    ), wanted AS (
        SELECT (r ->> 0)::bigint AS position, (r ->> 1)::bigint AS version, r ->> 2 AS data
        FROM jsonb_array_elements(replacements::jsonb) r
    )
    UPDATE ledger_events e SET schema_version = wanted.version, data = wanted.data
    FROM wanted JOIN claims USING (position)
    WHERE e.position = wanted.position AND claims.seal = encode(sha256(convert_to(concat_ws(E'\t',
        coalesce(
            (SELECT hash FROM ledger_events p WHERE p.position = e.position - 1), repeat('0', 64)),
        e.position, e.recorded_us, e.type, wanted.version, e.key, coalesce(e.question, ''),
        wanted.data, e.hash), 'UTF8')), 'hex');
    GET DIAGNOSTICS changed = ROW_COUNT;
    IF changed <> jsonb_array_length(replacements::jsonb) THEN
        RAISE EXCEPTION 'the event log is append-only, but for what an erasure names';
    END IF;
    ALTER TABLE ledger_events ENABLE ALWAYS TRIGGER ledger_events_append_only;
END $$"""


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.get_bind().exec_driver_sql(ERASE)

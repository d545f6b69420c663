"""The schema as it is now. A test holds the migrations to it."""

from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData()

# Byte order on both databases, so that a key's prefix is a range and sorting agrees.
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
# Only a plain INTEGER key is SQLite's rowid.
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_TYPES: dict[str, Any] = {"text": TEXT, "int": BIG, "bool": sa.Boolean(), "float": sa.Double()}


def _columns(spec: str) -> list[sa.Column[Any]]:
    """`name` is text, `name:int` has that type, and a final `?` allows null."""
    columns = []
    for field in spec.split():
        name, _, kind = field.rstrip("?").partition(":")
        columns.append(sa.Column(name, _TYPES[kind or "text"], nullable=field.endswith("?")))
    return columns


def _read_model(name: str, spec: str, *indexes: str) -> None:
    # No index starts with the generation: statistics know nothing of a new one, and PostgreSQL
    # would take it for a single row and scan all of it.
    table = sa.Table(
        f"ledger_{name}_rows",
        metadata,
        *_columns(f"{spec} generation:int"),
        sa.PrimaryKeyConstraint("key", "generation"),
    )
    for index in indexes:
        names = index.split()
        sa.Index(f"{table.name}_by_{'_'.join(names[:2])}", *(table.c[column] for column in names))


events = sa.Table(
    "ledger_events",
    metadata,
    sa.Column("position", BIG, primary_key=True, autoincrement=False),
    *_columns("recorded_us:int type schema_version:int key question? data hash"),
    sa.Index("ledger_events_by_key", "key", unique=True),
    sa.Index(
        "ledger_events_by_question",
        "question",
        sqlite_where=sa.text("question IS NOT NULL"),
        postgresql_where=sa.text("question IS NOT NULL"),
    ),
)

generations = sa.Table(
    "ledger_generations",
    metadata,
    sa.Column("id", BIG, sa.Identity(), primary_key=True),
    *_columns("projector version:int state position:int halted_at:int? halted_because?"),
    sa.Index(
        "ledger_generations_one_live",
        "projector",
        unique=True,
        sqlite_where=sa.text("state = 'live'"),
        postgresql_where=sa.text("state = 'live'"),
    ),
    sqlite_autoincrement=True,
)

rebuilds = sa.Table(
    "ledger_rebuilds",
    metadata,
    sa.Column("id", BIG, sa.Identity(), primary_key=True),
    *_columns("cause tick_us:int? started_us:int finished_us:int? status position:int? notes"),
    sa.Index("ledger_rebuilds_one_for_each_tick", "tick_us", unique=True),
    sqlite_autoincrement=True,
)

_read_model(
    "run",
    """key position:int started_us:int composer version suite role gated:bool start completed:int?
    pinned:int? retracted:bool solved:int spurious:int refused:int wrong:int excluded:int
    errors:int corrections:int""",
    "position",
    "composer position",
    "suite position",
)
_read_model(
    "outcome",
    """key:int run_id? composer version case_id question category expected? outcome verdict
    answer? gold? stage? corrected:bool""",
    "run_id key",
    "question",
    "case_id",
)
_read_model(
    "tally",
    """key composer version kind cue op unit_shape correct:int wrong:int vetoes:int
    estimate:float floor:float ceiling:float""",
    "composer version",
)
_read_model("template", "key marks")
_read_model(
    "version",
    "key composer version position:int evidence:int correct:int wrong:int refused:int",
    "composer",
)
_read_model("trail", "key tally entries", "tally")
_read_model(
    "proposal",
    "key composer version category status proposed_at:int unmet? decided_at:int? regressions",
    "composer version",
)
_read_model("trial", "key composer version role suite completed:int pinned:int", "composer version")
_read_model(
    "wrong", "key:int composer version role suite run_id? case_id", "composer version role key"
)
_read_model(
    "answer",
    "key composer version role suite question case_id answer times:int",
    "composer version",
)

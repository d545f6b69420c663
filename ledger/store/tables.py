"""The tables that no replay can bring back. A test holds the migrations to them."""

import sqlalchemy as sa

metadata = sa.MetaData()

# Byte order on both databases, so that a key's prefix is a range and sorting agrees.
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
# Only a plain INTEGER key is SQLite's rowid.
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

events = sa.Table(
    "ledger_events",
    metadata,
    sa.Column("position", BIG, primary_key=True, autoincrement=False),
    sa.Column("recorded_us", BIG, nullable=False),
    sa.Column("type", TEXT, nullable=False),
    sa.Column("schema_version", BIG, nullable=False),
    sa.Column("key", TEXT, nullable=False),
    sa.Column("question", TEXT),
    sa.Column("data", TEXT, nullable=False),
    sa.Column("hash", TEXT, nullable=False),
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
    sa.Column("projector", TEXT, nullable=False),
    sa.Column("version", BIG, nullable=False),
    sa.Column("state", TEXT, nullable=False),
    sa.Column("position", BIG, nullable=False),
    sa.Column("halted_at", BIG),
    sa.Column("halted_because", TEXT),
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
    sa.Column("cause", TEXT, nullable=False),
    sa.Column("tick_us", BIG),
    sa.Column("started_us", BIG, nullable=False),
    sa.Column("finished_us", BIG),  # while it runs, its last sign of life
    sa.Column("status", TEXT, nullable=False),
    sa.Column("position", BIG),
    sa.Column("notes", TEXT, nullable=False),
    sa.Index("ledger_rebuilds_one_for_each_tick", "tick_us", unique=True),
    sqlite_autoincrement=True,
)

from tests.store.backends import db, pgbouncer_port, pgbouncer_url  # noqa: F401

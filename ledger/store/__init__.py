"""Tables, the append-only log, read models and migrating, on SQLite and PostgreSQL."""

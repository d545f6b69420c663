"""Empty databases of both kinds, on one disk, with fsync on."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from tests.postgres import Postgres

Fresh = Callable[[], AbstractContextManager[str]]


@contextmanager
def fresh_databases(kind: str) -> Iterator[Fresh]:
    if kind == "sqlite":
        yield _sqlite
        return
    with Postgres(fsync=True) as server:

        @contextmanager
        def postgres() -> Iterator[str]:
            url = server.new_database()
            yield url
            server.drop_database(url)

        yield postgres


@contextmanager
def _sqlite() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield f"{folder}/bench.db"

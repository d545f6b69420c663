import pytest

from tests.service.processes import Service


@pytest.fixture
def start(tmp_path):
    started = []

    def start(command, db, *options, first=lambda: None):
        port = ["--port", 0] if command == "serve" and "--port" not in options else []
        arguments = [command, "--db", db, *port, *options]
        started.append(Service(tmp_path / f"{len(started)}.log", arguments, first))
        return started[-1]

    yield start
    for service in started:
        service.kill()

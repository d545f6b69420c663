import sys
import textwrap

import pytest

from tests.lanes.chat_server import ChatServer


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes files in the current folder, and forgets afterwards what was imported from it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(name, text):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text))
        return file

    yield write
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture
def server(monkeypatch):
    """A model's server. A developer's own key never reaches it."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    started = ChatServer()
    yield started
    started.stop()

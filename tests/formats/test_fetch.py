import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ledger_runners.formats.fetch import PUBLIC_SETS
from tests.formats.saves import save


@pytest.fixture
def fetch(cli, tmp_path, monkeypatch):
    """Runs `fetch` against a server on loopback that serves tmp_path/site."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"http://me:hunter2@127.0.0.1:{server.server_port}"
        yield lambda name: cli("fetch", name, "--base-url", url, "-o", f"{tmp_path}/got/", "--json")
        server.shutdown()


def test_the_published_file_matches_its_checksum(fetch, tmp_path, data_dir):
    data = (data_dir / "gsm8k-train.jsonl").read_bytes()
    save(tmp_path / "site", data, PUBLIC_SETS["gsm8k-train"].path)
    assert fetch("gsm8k-train").json["downloaded"] is True
    assert (tmp_path / "got/gsm8k-train.jsonl").read_bytes() == data
    assert fetch("gsm8k-train").json["downloaded"] is False


def test_a_wrong_checksum_saves_nothing(fetch, tmp_path):
    save(tmp_path / "site", "[]", PUBLIC_SETS["svamp"].path)
    result = fetch("svamp")
    assert result.code == 2 and "checksum" in result.err
    assert not (tmp_path / "got").exists()


def test_a_file_of_the_users_is_never_replaced(fetch, tmp_path):
    mine = save(tmp_path, "mine", "got/svamp.json")
    result = fetch("svamp")
    assert result.code == 2 and "exists" in result.err
    assert mine.read_text() == "mine"


def test_failures_are_one_message_with_no_password(fetch):
    result = fetch("svamp")
    assert result.code == 2 and "HTTP 404" in result.err and "hunter2" not in result.err
    assert "gsm8k-test" in fetch("gsm9k").err

import os
import socket
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ledger import InvalidInput, Unavailable
from ledger_runners import Client
from tests.service.relay import Relay
from tests.service.web.serving import SECRETS


@pytest.fixture
def waits(monkeypatch):
    waits, sleep, this_thread = [], time.sleep, threading.current_thread()

    def note(seconds):
        (waits.append if threading.current_thread() is this_thread else sleep)(seconds)

    monkeypatch.setattr(time, "sleep", note)
    return waits


@pytest.fixture
def set_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return lambda url: monkeypatch.setenv("ALL_PROXY", url)


@contextmanager
def replying(*replies):
    """A server that gives each status with its Retry-After, in turn."""
    waiting = list(replies)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, retry_after = waiting.pop(0)
            self.send_response_only(status)
            self.send_header("Retry-After", retry_after)
            self.end_headers()
            self.wfile.write(b'{"items": []}')

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            with Client(f"http://127.0.0.1:{server.server_port}") as client:
                yield client
        finally:
            server.shutdown()


def test_retries_are_bounded(waits):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://user:a-password@127.0.0.1:{deaf.getsockname()[1]}"
        with (
            Client(url, retries=3) as client,
            pytest.raises(Unavailable, match="tries: 4") as caught,
        ):
            client.snapshot(composer="mine")
    assert len(waits) == 3 and waits == sorted(waits)
    assert "a-password" not in str(caught.value)


def test_it_waits_as_long_as_it_is_asked_to(waits):
    with replying((429, "7"), (503, "30"), (503, "soon"), (200, "")) as client:
        assert client.proposals() == []
    assert [int(wait) for wait in waits] == [7, 30, 0]


def test_it_gives_up_rather_than_wait_for_an_hour(waits):
    with replying((503, "3600")) as client, pytest.raises(Unavailable, match="tries: 1"):
        client.proposals()
    assert waits == []


def test_a_reply_of_another_shape_is_an_error_of_ours():
    with replying((200, "")) as client, pytest.raises(Unavailable, match="not understood"):
        client.gate("mine")


def test_it_goes_through_a_socks_proxy(locked, set_proxy):
    asked = []

    def greet(caller):
        caller.recv(100)
        caller.sendall(b"\5\0")
        asked.append(caller.recv(100))
        caller.sendall(b"\5\0\0\1" + bytes(6))

    with Relay(locked.base_url.port, greet) as proxy:
        set_proxy(f"socks5://127.0.0.1:{proxy.port}")
        for url in ("http://ledger.invalid", str(locked.base_url)):
            with Client(url, SECRETS["read"], retries=0) as client:
                assert client.proposals() == []
    assert len(asked) == 1 and b"ledger.invalid" in asked[0]  # loopback takes no proxy


def test_a_proxy_setting_that_cannot_be_used_is_named(set_proxy):
    set_proxy("socks4://me:a-password@127.0.0.1:1")
    with pytest.raises(Unavailable, match="ALL_PROXY") as caught:
        Client("http://ledger.invalid")
    assert "a-password" not in str(caught.value)


@pytest.mark.parametrize("composer", ["", "a\0b", "a\ud800", "x" * 100_000], ids=len)
def test_a_bad_name_in_a_query(shared, composer):
    with Client(str(shared.base_url)) as client, pytest.raises(InvalidInput):
        client.snapshot(composer=composer)

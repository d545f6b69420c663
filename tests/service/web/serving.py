"""A real server on loopback, in a thread."""

import queue
import threading
from contextlib import contextmanager

import httpx

from ledger_runners.service.scheduler.drain import Drain
from ledger_runners.service.server import serve
from ledger_runners.service.settings import Settings, Token

SECRETS = {scope: f"{scope}-0123456789abcdef" for scope in ("read", "write", "admin")}
TOKENS = tuple(Token(f"the-{scope}-token", scope, secret) for scope, secret in SECRETS.items())
JSON = {"Content-Type": "application/json"}
BUYS = {"cue": "buys", "op": "add", "unit_shape": "same_unit"}


def bearer(scope):
    return {"Authorization": f"Bearer {SECRETS[scope]}"}


def result(name="a", answer=5, **fields):
    return {
        "case": {"id": name, "question": f"How many in {name}?", "gold": 5, "template": name}
        | fields,
        "attempt": {"answer": answer, "readings": [{"value": answer, "patterns": [BUYS]}]},
    }


def one_case(*arguments, **fields):
    return {"composer": "mine", "version": "1"} | result(*arguments, **fields)


@contextmanager
def serving(ledger, tokens=(), plan=None):
    urls, drain = queue.Queue(), Drain()
    options = {"on_ready": urls.put, "drain": drain, "plan": plan}
    thread = threading.Thread(
        target=serve, args=(ledger, Settings(port=0, tokens=tokens)), kwargs=options
    )
    thread.start()
    try:
        # It speaks no TLS, and loading the certificates would cost more than most tests do.
        with httpx.Client(base_url=urls.get(timeout=60), timeout=60, verify=False) as http:
            yield http
    finally:
        drain.begin()
        thread.join()

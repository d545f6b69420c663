"""The dashboard for one person, on their own machine."""

import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from ledger import Ledger
from ledger_runners.service.server import serve
from ledger_runners.service.settings import Settings, load_tokens

_USUAL_PORT = 8484


def show(ledger: Ledger, port: int | None, browser: bool, ready: Callable[[str], None]) -> None:
    """Blocks until it is stopped."""

    def on_ready(url: str) -> None:
        ready(url)
        if browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    logging.basicConfig(level=logging.ERROR)
    settings = Settings(port=_free_port() if port is None else port, tokens=load_tokens())
    with suppress(KeyboardInterrupt):
        serve(ledger, settings, on_ready=on_ready)


def _has_desktop() -> bool:
    """With no display, `webbrowser` would start a text browser in the user's terminal."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(name in os.environ for name in names)


def _free_port() -> int:
    """The same one where possible, so that bookmarks last."""
    try:
        socket.create_server((Settings.host, _USUAL_PORT)).close()
    except OSError:
        return 0
    return _USUAL_PORT

"""Running the application under uvicorn, until a signal stops it."""

import socket
from collections.abc import Callable

import uvicorn

from ledger import Ledger, Unavailable
from ledger_runners.settings import Settings
from ledger_runners.web.app import create_app


def serve(
    ledger: Ledger, settings: Settings, *, on_ready: Callable[[str], object] | None = None
) -> None:
    """Blocks until SIGINT or SIGTERM. `on_ready` gets the URL once the port is listening."""
    config = uvicorn.Config(create_app(ledger, settings), log_config=None, access_log=False)
    with _listen(settings) as listener:
        if on_ready:
            host = f"[{settings.host}]" if ":" in settings.host else settings.host
            on_ready(f"http://{host}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        where = f"{settings.host}, port {settings.port}"
        raise Unavailable(f"cannot listen on {where}: {error.strerror}") from None

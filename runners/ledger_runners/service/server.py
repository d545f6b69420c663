"""Running the application under uvicorn, until a signal stops it."""

import math
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn

from ledger import Ledger, Unavailable
from ledger_runners.service.app import create_app
from ledger_runners.service.scheduler.background import Background, Plan
from ledger_runners.service.scheduler.drain import Drain
from ledger_runners.service.settings import Settings

_IDLE_SECONDS = 75  # longer than a proxy keeps a connection, so that the proxy closes first


def serve(
    ledger: Ledger,
    settings: Settings,
    *,
    on_ready: Callable[[str], object] | None = None,
    drain: Drain | None = None,
    plan: Plan | None = None,
) -> None:
    """Returns after SIGINT or SIGTERM, when the requests under way have been answered.

    `on_ready` gets the URL once the port is listening. `plan` is the work to do meanwhile.
    """
    background = Background(ledger, plan, drain)
    ending = background.drain

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            ending.begin()
            super().handle_exit(sig, frame)

        async def on_tick(self, counter: int) -> bool:
            return await super().on_tick(counter) or ending.begun

    config = uvicorn.Config(
        create_app(ledger, settings, background),
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        ws="none",
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=math.ceil(ending.request_seconds),
    )
    with ending.on_signals(), _listen(settings) as listener, background.running():
        if on_ready:
            host = f"[{settings.host}]" if ":" in settings.host else settings.host
            on_ready(f"http://{host}:{listener.getsockname()[1]}")
        Server(config).run([listener])


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        where = f"{settings.host}, port {settings.port}"
        raise Unavailable(f"cannot listen on {where}: {error.strerror}") from None
    # Connections inherit it. Without it, each response waits 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

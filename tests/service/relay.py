"""A TCP relay on loopback, which can play a host that vanishes, or a SOCKS proxy."""

import ctypes
import socket
import struct
import threading
from contextlib import suppress

_ATTACH_FILTER = 26  # Linux
_DROP_EVERY_PACKET = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))


class Relay:
    """Passes every connection on to one local port. `greet` speaks to each caller first."""

    def __init__(self, target_port, greet=lambda caller: None):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._target_port, self._greet = target_port, greet
        self._callers, self._sockets = [], [self._listener]
        self.passing = threading.Event()  # while it is clear, bytes are taken and held
        self.passing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.passing.set()
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def vanish(self):
        """The present connections get no reply, not even a reset. New ones work."""
        program = struct.pack("HP", 1, ctypes.addressof(_DROP_EVERY_PACKET))
        for caller in self._callers:
            caller.setsockopt(socket.SOL_SOCKET, _ATTACH_FILTER, program)

    def _accept(self):
        with suppress(OSError):
            while True:
                caller, _ = self._listener.accept()
                target = socket.create_connection(("127.0.0.1", self._target_port))
                self._callers.append(caller)
                self._sockets += [caller, target]
                self._greet(caller)
                for ends in ((caller, target), (target, caller)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while chunk := source.recv(65536):
                self.passing.wait()
                sink.sendall(chunk)
            sink.shutdown(socket.SHUT_WR)

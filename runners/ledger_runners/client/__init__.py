"""A ledger over HTTP, for a program that should hold no database credentials."""

from ledger_runners.client.analysis import Analysis
from ledger_runners.client.connection import AccessDenied
from ledger_runners.client.governing import Governing
from ledger_runners.client.live import Live
from ledger_runners.client.queries import Queries
from ledger_runners.client.recording import Recording

__all__ = ["AccessDenied", "Client"]


class Client(Recording, Queries, Analysis, Live, Governing):
    """A server's ledger. A method named like one of Ledger's has the same results and errors.

    It is safe to share between threads. Every method also raises AccessDenied if the token is
    refused, and Unavailable if the server cannot be reached.

    Args:
        url: The server's address, such as `http://127.0.0.1:8000`.
        token: Its secret. By default, CUE_LEDGER_TOKEN.
        retries: How many more times to try a call that does not get through. Every call is
            harmless to repeat. A wait that the server asks for with Retry-After is kept.
        timeout: The seconds that each try may take.

    Raises:
        InvalidInput: The URL, the token or `retries` is malformed.
        Unavailable: The environment's proxy or TLS settings cannot be used.

    Example:
        with Client("http://127.0.0.1:8000") as ledger:
            ledger.record_case(Case("What is 2 + 2?", 4), 4, composer="mine", version="1")
    """

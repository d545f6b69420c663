import pytest

from ledger import Ledger
from tests.service.web.serving import TOKENS, serving


@pytest.fixture
def http(ledger):
    with serving(ledger) as client:
        yield client


@pytest.fixture(scope="module")
def shared():
    """One server with no tokens, for a module of tests that do not depend on the database."""
    with Ledger.open(":memory:") as ledger, serving(ledger) as client:
        yield client


@pytest.fixture(scope="module")
def locked():
    with Ledger.open(":memory:") as ledger, serving(ledger, TOKENS) as client:
        yield client

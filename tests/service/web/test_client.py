import inspect
import json
import pickle
import socket
from decimal import Decimal
from fractions import Fraction

import pytest

from ledger import (
    Attempt,
    Case,
    Conflict,
    InvalidInput,
    Ledger,
    NotFound,
    Pattern,
    Reading,
    Trust,
    Unavailable,
)
from ledger_runners import AccessDenied, Client
from ledger_runners import client as client_module
from tests.service.web.serving import JSON, SECRETS
from tests.stories import BUYS, ME, case, says

ODD = "nul \0, lone \ud83d, whole 😀"


def test_the_same_case_is_the_same_event(ledger, http):
    numbers = [0.1, 0.1 + 0.2, Fraction(5, 6), Decimal("1E+3"), 10**299 + 1, "$1,250.00", -0.0]
    results = [
        (case(n, value), says(value, context="rate×count")) for n, value in enumerate(numbers)
    ]
    results += [(case("unreadable"), each) for each in ("five", float("nan"), "1e999999999", None)]
    results += [
        (Case("None?", degenerate=True, expected="refuse"), 3),
        (Case(ODD, 1, notes=ODD), Attempt(None, [Reading(2, unit=ODD)], reason=ODD, output=ODD)),
    ]
    with Client(str(http.base_url)) as client:
        receipts = [client.record_case(*each, **ME) for each in results]
        assert receipts == ledger.record_cases(results, **ME) == client.record_cases(results, **ME)
    assert ledger.status().position == len(results)
    event = http.get("/v1/events").json()["items"][-1]["data"]
    record = http.get("/v1/cases").json()["items"][-1]
    assert event["case"]["question"] == record["attempt"]["output"] == ODD


@pytest.mark.parametrize("db", [":memory:"])
def test_a_json_number_never_passes_through_a_float(ledger, http):
    for text in ("0.1", "9007199254740993", "1" + "0" * 40 + ".5", "0.12345678901234567890123"):
        body = ME | {"case": {"question": "q", "gold": "N"}, "attempt": {"answer": "N"}}
        sent = http.post("/v1/cases", content=json.dumps(body).replace('"N"', text), headers=JSON)
        assert sent.json() == ledger.record_case(Case("q", text), Decimal(text), **ME)._asdict()
        assert ledger.events()[-1].data["case"]["gold"] == text


def test_it_reads_what_the_ledger_reads_and_raises_what_it_raises(ledger, http):
    with Client(str(http.base_url)) as client:
        origin = {"suite_digest": "d", "git_commit": "c", "source": ODD, "skipped_rows": 2}
        run_id = client.start_run(suite="s", **origin, **ME)
        assert vars(ledger.run(run_id)).items() >= origin.items()
        trust = Trust(0.9, "a-digest", margin=0.125)
        assert ledger.run(client.start_run(suite="s", trust=trust, **ME)).trust == trust
        results = [(case(n), says(5, context="plain")) for n in range(12)]
        client.record_cases(results, run_id=run_id, **ME)
        client.complete_run(run_id)
        assert ledger.run(run_id).complete
        for pattern in (BUYS, Pattern("a/b?&", "add", "é")):
            expected = ledger.reliability(pattern, composer="mine")
            assert client.reliability(pattern, composer="mine") == expected
        for asked in ({}, {"context": "plain"}, {"cue": "x"}, {"op": "x"}, {"unit_shape": "x"}):
            assert client.reliabilities(**ME, **asked) == ledger.reliabilities(**ME, **asked)
        snapshot = pickle.loads(pickle.dumps(client.snapshot(composer="mine")))
        assert snapshot.digest == ledger.snapshot(composer="mine").digest
        assert snapshot.reliability(BUYS).correct == 12
        with pytest.raises(Conflict):
            client.record_case(case(0), 6, run_id=run_id, **ME)
        with pytest.raises(NotFound):
            client.complete_run("nothing")
        with pytest.raises(InvalidInput, match="version"):
            client.record_case(case(0), 6, composer="mine", version="")


@pytest.mark.parametrize("name", [name for name in vars(Client) if not name.startswith("_")])
def test_its_methods_have_the_signatures_of_the_ledgers(name):
    assert inspect.signature(getattr(Client, name)) == inspect.signature(getattr(Ledger, name))


def test_its_token_comes_from_the_environment(locked, monkeypatch):
    monkeypatch.setenv("CUE_LEDGER_TOKEN", SECRETS["read"])
    with Client(str(locked.base_url)) as client:
        assert client.reliability(BUYS, composer="mine").floor == 0
        with pytest.raises(AccessDenied, match="write scope"):
            client.record_case(case(0), 5, **ME)


def test_retries_are_bounded(monkeypatch):
    waits = []
    monkeypatch.setattr(client_module.time, "sleep", waits.append)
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

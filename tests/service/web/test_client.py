import inspect
import json
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

import ledger_runners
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
)
from ledger_runners import AccessDenied, Client
from ledger_runners.analysis.comparison import compare_runs
from ledger_runners.analysis.slices import run_slices
from tests.service.web.serving import JSON, SECRETS
from tests.store.backends import direct
from tests.stories import BUYS, ME, case, earn_proposal, run, says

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


@pytest.mark.parametrize("name", [name for name in dir(Client) if not name.startswith("_")])
def test_its_methods_are_documented_and_have_the_arguments_of_the_ledgers(name):
    def arguments(function):
        _, *rest = inspect.signature(function).parameters.values()
        return [(each.name, each.kind, each.default) for each in rest]

    assert getattr(Client, name).__doc__
    if own := getattr(Ledger, name, None) or getattr(ledger_runners, name, None):
        assert arguments(getattr(Client, name)) == arguments(own)


def test_labels_and_texts_make_the_same_events_too(ledger, http):
    signals = {"votes": 4, "share": 1e-320, "big": 2**62, "sure": True, "topic": ODD, "no": None}
    extras = {"confidence": -3, "signals": signals, "cost": {"tokens": 12, "seconds": 0.4}}
    results = [
        (Case("Lost?", "lost_card", kind="label"), Attempt("Lost_Card", **extras)),
        (Case("Capital?", ["Paris", ODD], kind="text", solution="See a map."), "the paris"),
        (Case("Roots?", [2, -2.5]), -2.5),
        (Case("Code?", "1.50", kind="label"), Attempt("1e999", [Reading("1e999", [BUYS])])),
        (Case("True?", True, kind="label"), 1.5),
        (Case("Blank?", "a", kind="text"), " "),
    ]
    with Client(str(http.base_url)) as client:
        assert client.record_cases(results, **ME) == ledger.record_cases(results, **ME)
        for sent, (each, attempt) in [
            ({"gold": "lost_card", "answer": "Lost_Card", **extras}, results[0]),
            ({"gold": True, "answer": 1.5}, results[4]),
        ]:
            as_json = {"question": each.question, "gold": sent.pop("gold"), "kind": "label"}
            found = http.post(
                "/v1/cases",
                content=json.dumps(ME | {"case": as_json, "attempt": sent}),
                headers=JSON,
            )
            assert found.json() == ledger.record_case(each, attempt, **ME)._asdict()
        spelt_out = {"case": {"question": "Roots?", "gold": [2, -2.5], "kind": "number"}}
        found = http.post("/v1/cases", json=ME | spelt_out | {"attempt": {"answer": -2.5}})
        assert found.json() == ledger.record_case(*results[2], **ME)._asdict()
        for question, gold in (("Lost?", ["stolen", "found"]), ("Roots?", Fraction(1, 3))):
            assert client.correct_gold(question, gold, by="ann", reason="a slip")
            assert not ledger.correct_gold(question, gold, by="ann", reason="a slip")
        with pytest.raises(InvalidInput, match="not a number"):
            client.correct_gold("Roots?", "two", by="ann", reason="a slip")
        assert client.exclude_case("Blank?", by="ann", reason="broken")
    outcomes = [record.result.outcome for record in ledger.outcomes() if not record.excluded]
    assert outcomes == ["wrong", "correct", "wrong", "wrong", "wrong"]


def test_it_gates_compares_and_shows_cautions_as_the_ledger_does(ledger, http):
    earn_proposal(ledger)
    before, after = (
        run(ledger, [(case(n), says(5 if n >= 900 + wrongs else 6)) for n in range(900, 930)], "s")
        for wrongs in (2, 3)
    )
    with Client(str(http.base_url)) as client:
        for options, passes in [
            ({"baseline": before, "no_new_wrongs": True}, False),
            ({"baseline": before, "not_worse": True}, True),
            ({"max_wrong_rate": 0.05}, False),
        ]:
            assert client.gate(after, **options) == ledger.gate(after, **options)
            assert client.gate(after, **options).passed == passes
        assert client.compare_runs([before, after]) == compare_runs(ledger, [before, after])
        assert client.set_policy(by="ann", min_heldout_share=0.25) == client.policy()
        assert ledger.policy().min_heldout_share == 0.25
        assert client.proposals() == ledger.proposals()
        assert client.proposals(status="proposed")[0].cautions


@direct
def test_it_finds_the_slices_that_python_finds(ledger, http):
    results = [
        (Case(f"{'Refund' if n < 20 else 'Order'} {n}?", "yes", kind="label"), answer)
        for n, answer in enumerate(["no"] * 18 + ["yes"] * 82)
    ]
    run(ledger, results, "a b?c")
    with Client(str(http.base_url)) as client:
        found = client.run_slices("mine@a b?c")
        assert found == run_slices(ledger, "mine") and "refund" in found[0].slice
        with pytest.raises(InvalidInput, match="no slash"):
            client.run_slices("org/model")


def test_its_token_comes_from_the_environment(locked, monkeypatch):
    monkeypatch.setenv("CUE_LEDGER_TOKEN", SECRETS["read"])
    with Client(str(locked.base_url)) as client:
        assert client.reliability(BUYS, composer="mine").floor == 0
        with pytest.raises(AccessDenied, match="write scope"):
            client.record_case(case(0), 5, **ME)

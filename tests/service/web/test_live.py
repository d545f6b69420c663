from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest

from ledger import Attempt, Conflict, InvalidInput, NotFound, Reading
from ledger_runners import AccessDenied, Client
from ledger_runners.service.scheduler.background import Plan
from ledger_runners.service.scheduler.certificates import Renewal
from tests.service.processes import OneTick
from tests.service.web.serving import SECRETS, TOKENS, serving
from tests.service.web.test_health import metrics
from tests.store.backends import direct, wait_until
from tests.stories import BUYS, ME, case, run, says

LABELS = ME | {"kind": "label"}
ADDRESS = "Send my card to 9 Quince Lane"


@pytest.fixture
def client(http):
    with Client(str(http.base_url)) as client:
        yield client


def serve(client, numbers, answer="yes"):
    answers = [(f"r{n}", f"Request {n}?", Attempt(answer, confidence=0.9)) for n in numbers]
    return client.record_answers(answers, **LABELS)


def test_an_answer_is_the_same_event_as_in_python(ledger, client):
    attempt = Attempt("1/3", [Reading("1/3", [BUYS])], confidence=0.5, signals={"votes": 3})
    for answer_id, given in (("a", attempt), (7, None), ("c", "many")):
        receipt = client.record_answer("How much?", given, id=answer_id, **ME)
        assert receipt == ledger.record_answer("How much?", given, id=answer_id, **ME)
    assert serve(client, range(3)) == serve(ledger, range(3))
    assert ledger.drift(composer="mine").pending == 6
    assert client.next_to_label(3, composer="mine") == ledger.next_to_label(3, composer="mine")


def test_one_callers_conflict_fails_none_who_share_its_commit(ledger, client):
    def record(number):
        try:
            return client.record_answer(f"Q{number}?", 5, id=f"r{number % 30}", **ME)
        except Conflict:
            return None

    with ThreadPoolExecutor(16) as pool:
        receipts = list(filter(None, pool.map(record, range(60))))
    assert sorted(receipt.position for receipt in receipts) == list(range(1, 31))


def test_labels(ledger, client):
    serve(client, range(5))
    assert client.label("r0", ["maybe", "yes"], by="ann")
    assert not client.label("r0", ["yes", "maybe"], by="ann")
    assert client.label("r1", by="ann", degenerate=True)
    for error, golds in [
        (Conflict, {"r2": "yes", "r0": "no"}),
        (NotFound, {"r2": "yes", "r9": "no"}),
        (InvalidInput, {"r2": "yes", "r3": None}),
    ]:
        with pytest.raises(error):
            client.label_answers(golds, by="ann")
    assert client.label_answers({"r2": "no"}, by="ann", degenerate=["r3"]) == 2
    drift = client.drift(composer="mine")
    assert (drift.pending, drift.correct, drift.wrong) == (1, 1, 3)
    assert [each.id for each in client.next_to_label(9)] == ["r4"]
    assert client.search_pending("r4") == client.next_to_label(9)


def test_from_a_watch_to_an_alarm_and_its_end(ledger, http, client):
    run(ledger, [(case(0), says(5)), (case(1), None)], "s")
    assert client.watch(composer="mine", risk=0.05, by="ann")
    serve(client, range(45))
    client.label_answers({f"r{n}": "yes" for n in range(30)}, by="ann")
    assert metrics(http)["drift_alarm", "mine"] == 0
    client.label_answers({f"r{n}": "no" for n in range(30, 40)}, by="ann")
    drift = client.drift(composer="mine")
    assert drift.alarm and drift == ledger.drift(composer="mine")
    assert client.drifts() == ledger.drifts()
    points = http.get("/v1/drift/points?composer=mine").json()["items"]
    assert [point["wrong"] for point in points] == [0, 10]
    expected = {
        ("drift_alarm", "mine"): 1,
        ("watched_risk", "mine"): 0.05,
        ("answers_pending", "mine"): 5,
        ("answers_labelled", "mine", "wrong"): 10,
        ("outcomes", "mine", "correct"): 31,
        ("outcomes", "mine", "wrong"): 10,
        ("outcomes", "mine", "refused"): 1,
        ("metrics_complete",): 1,
    }
    assert metrics(http).items() >= expected.items()
    assert client.acknowledge(composer="mine", by="bo", reason="retrained")
    assert ledger.drift(composer="mine").acknowledged_by == "bo"
    assert metrics(http)["drift_alarm", "mine"] == 0


def test_only_an_admin_erases_and_then_no_route_shows_the_text(ledger):
    with (
        serving(ledger, TOKENS) as http,
        Client(str(http.base_url), SECRETS["write"]) as writer,
        Client(str(http.base_url), SECRETS["admin"]) as admin,
    ):
        writer.record_answer(ADDRESS, Attempt("post", output=ADDRESS), id="a", **LABELS)
        writer.label("a", "post", by="ann")
        assert writer.search("quince") == ledger.search("quince") != []
        with pytest.raises(AccessDenied):
            writer.erase("a", by="ann", reason="asked to")
        assert admin.erase(ADDRESS, by="ann", reason="asked to") > 0
        assert ledger.events()[-1].data["actor"] == "the-admin-token"
        assert admin.erase(ADDRESS, by="ann", reason="asked to") == 0
        assert writer.search("quince") == []
        http.headers["Authorization"] = f"Bearer {SECRETS['read']}"
        for path in ("events", "cases", "history?case=a", "drift?composer=mine"):
            assert "Quince" not in http.get(f"/v1/{path}").raise_for_status().text
        writer.record_answer("Another?", 1, id="b", **ME)
        assert admin.erase(before=date(2020, 1, 1), by="ann", reason="retention") == 0
        soon = datetime.now(UTC) + timedelta(seconds=1)
        assert admin.erase(before=soon, by="ann", reason="retention") == 1
    assert ledger.verify().ok


@direct
def test_a_watched_composer_is_certified_at_its_risk(ledger):
    serve(ledger, range(200))
    ledger.label_answers({f"r{n}": "yes" for n in range(200)}, by="ann")
    plan = Plan(retry=timedelta(seconds=0.1), renewal=Renewal(OneTick(), score="confidence"))
    with serving(ledger, plan=plan) as http:
        assert http.get("/v1/certificate?composer=mine").status_code == 404
        ledger.watch(composer="mine", risk=0.08, by="ann")
        with Client(str(http.base_url), retries=60) as client:
            assert client.certificate(composer="mine").risk == 0.08
            ledger.erase("r0", by="ann", reason="asked to")
            wait_until(lambda: client.certificate(**ME).position == ledger.status().position)


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("answers", {"id": " "}, "id"),
        ("answers", {"question": " "}, "question"),
        ("answers", {"kind": "colour"}, "kind"),
        ("answers", {"attempt": {"readings": [{"value": "x"}]}}, "attempt.readings[0].value"),
        ("labels", {"id": "a", "gold": {}}, "gold"),
        ("watches", {"composer": "mine", "risk": 5}, "risk"),
        ("erasures", {"before": "last week", "reason": "old"}, "before"),
        ("erasures", {"case": "a", "reason": " "}, "reason"),
        ("erasures", {"reason": "all of it"}, None),
    ],
)
def test_an_error_names_the_field(shared, path, body, field):
    sound = ME | {"id": "a", "question": "Q?", "attempt": None} if path == "answers" else {}
    response = shared.post(f"/v1/{path}", json=sound | body)
    assert (response.status_code, response.json()["field"]) == (422, field)

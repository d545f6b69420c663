import asyncio

import pytest

from ledger import Conflict
from ledger_runners.service.api.group_commit import CaseGroup, GroupCommit
from tests import stories
from tests.service.web.serving import BUYS, TOKENS, bearer, one_case, result, serving
from tests.stories import ME, case, says


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def test_a_read_sees_the_write_and_a_retry_is_harmless(http):
    first = ok(http.post("/v1/cases", json=one_case()))
    assert ok(http.post("/v1/cases", json=one_case())) == first
    batch = ME | {"cases": [result("a"), result("b"), result("c", answer=6)]}
    receipts = ok(http.post("/v1/cases/batch", json=batch))["items"]
    assert [each["position"] for each in receipts] == [1, 2, 3]
    (row,) = ok(http.get("/v1/reliabilities?composer=mine"))["items"]
    figures = {"version": "1", "correct": 2, "wrong": 1, "estimate": 0.6, "floor": 0}
    assert row.items() >= (BUYS | figures | {"vetoed": False}).items()
    explained = ok(http.get("/v1/explanation", params=BUYS | {"composer": "mine"}))
    assert [mark["direction"] for mark in explained["marks"]] == ["up", "up", "down"]
    assert [r["case"]["id"] for r in ok(http.get("/v1/cases?outcome=wrong"))["items"]] == ["c"]

    pages = [ok(http.get(f"/v1/events?after={after}&limit=2")) for after in (0, 2, 3)]
    assert [[e["position"] for e in page["items"]] for page in pages] == [[1, 2], [3], []]
    assert [page["next"] for page in pages] == [2, 3, 3]


def test_runs_from_start_to_gate(http):
    for run_id, answer in (("old", 5), ("new", 6)):
        start = ME | {"suite": "s", "run_id": run_id, "cases_total": 1}
        assert ok(http.post("/v1/runs", json=start)) == ok(http.post("/v1/runs", json=start))
        assert http.post("/v1/runs", json=start | {"suite": "other"}).status_code == 409
        assert http.post(f"/v1/runs/{run_id}/complete").status_code == 409
        ok(http.post("/v1/cases", json=one_case(answer=answer) | {"run_id": run_id}))
        clash = http.post("/v1/cases", json=one_case(answer=7) | {"run_id": run_id})
        assert (clash.status_code, clash.json()["code"]) == (409, "conflict")
        ok(http.post(f"/v1/runs/{run_id}/complete"))
    assert http.get("/v1/runs/nothing").status_code == 404
    assert [run["run_id"] for run in ok(http.get("/v1/runs"))["items"]] == ["new", "old"]
    assert ok(http.get("/v1/runs/mine/report"))["metrics"]["wrong"] == 1
    (change,) = ok(http.get("/v1/diff?before=old&after=new"))["changes"]
    assert (change["before"], change["after"]) == ("correct", "wrong")
    ok(http.post("/v1/baselines", json={"run": "old"}))
    assert ok(http.get("/v1/baselines"))["items"][0]["run_id"] == "old"
    assert not ok(http.get("/v1/runs/new/gate"))["passed"]

    fix = {"case": "a", "gold": 6, "reason": "miscounted", "by": "a-claim"}
    assert [ok(http.post("/v1/corrections", json=fix))["changed"] for _ in "12"] == [True, False]
    newest = ok(http.get("/v1/history?case=a"))["items"][0]
    assert (newest["result"]["outcome"], newest["correction"]["actor"]) == ("correct", "a-claim")
    ok(http.post("/v1/exclusions", json={"case": "a", "reason": "broken"}))
    ok(http.post("/v1/runs/new/retract", json={"reason": "a mistake"}))
    assert ok(http.get("/v1/runs/new")).items() >= {"excluded": 1, "retracted": True}.items()
    assert ok(http.post("/v1/policy", json={"z": 1.96})) == ok(http.get("/v1/policy"))
    assert ok(http.get("/v1/policy"))["z"] == 1.96

    rebuild = ok(http.post("/v1/rebuilds"))
    assert (rebuild["status"], rebuild["drift"]) == ("switched", [])
    assert ok(http.get("/v1/rebuilds"))["items"] == [rebuild]
    assert ok(http.get("/v1/status"))["last_rebuild"] == rebuild


def test_the_actor_of_a_decision_is_the_token(ledger):
    path = f"/v1/proposals/{stories.earn_proposal(ledger).id}"
    with serving(ledger, TOKENS) as http:
        http.headers.update(bearer("admin"))
        assert ok(http.get("/v1/readiness?composer=mine"))["items"][0]["met"]
        claim = {"by": "someone-else", "reason": "six of six"}
        accepted = ok(http.post(f"{path}/accept", json=claim))
        assert (accepted["status"], accepted["actor"]) == ("accepted", "the-admin-token")
        assert ok(http.post(f"{path}/accept", json=claim)) == accepted == ok(http.get(path))
        assert http.post(f"{path}/reject").status_code == 409
        ok(http.post(f"{path}/revoke"))
        assert len(ok(http.get("/v1/proposals?status=revoked"))["items"]) == 1


def test_a_composer_is_only_a_name(shared, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("open(__file__ + '.ran', 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    ok(shared.post("/v1/cases", json=one_case() | {"composer": "planted:solve"}))
    assert ok(shared.get("/v1/reliabilities?composer=planted:solve"))["items"]
    assert not (tmp_path / "planted.py.ran").exists()


def together(ledger, requests):
    async def send():
        commits = GroupCommit(ledger)
        calls = [commits.record(group, result) for group, *result in requests]
        return await asyncio.gather(*calls, return_exceptions=True)

    return asyncio.run(send())


def test_cases_that_arrive_together_share_a_commit(ledger):
    receipts = together(
        ledger, [(CaseGroup("mine", "1", None), case(n), says(5)) for n in range(20)]
    )
    events = {event.position: event for event in ledger.events()}
    assert [events[r.position].data["case"]["id"] for r in receipts] == list(map(str, range(20)))
    assert len({event.recorded for event in events.values()}) == 1


def test_a_conflict_fails_only_its_own_request(ledger):
    owner = CaseGroup("mine", "1", stories.run(ledger, [(case(0), says(5))], complete=False))
    outcomes = together(ledger, [(owner, case(n), says(6)) for n in (1, 0, 2)])
    assert isinstance(outcomes[1], Conflict)
    assert [outcomes[0].position, outcomes[2].position] == [3, 4]


@pytest.mark.parametrize("db", [":memory:"])
def test_with_no_database_every_waiter_hears_so(ledger):
    ledger.close()
    outcomes = together(ledger, [(CaseGroup(name, "1", None), case(0), None) for name in "aab"])
    assert [type(outcome).__name__ for outcome in outcomes] == ["Unavailable"] * 3

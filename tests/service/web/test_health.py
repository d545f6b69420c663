import logging
import re
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from ledger import ProjectorHalted, Unavailable
from ledger_runners.client import Client
from tests.service.web.serving import one_case
from tests.store.backends import sql, tamper
from tests.stories import ME, case, says

ALERTS = Path(__file__).parents[3] / "ops/deploy/alerts.yml"


def metrics(http):
    return {
        (sample.name.removeprefix("cue_ledger_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(http.get("/metrics").text)
        for sample in family.samples
    }


def test_lag_is_against_the_real_head(ledger, http):
    ledger.record_case(case(0), says(5), **ME)
    ledger.catch_up()
    ledger.record_cases([(case(n), says(5)) for n in (1, 2, 3)], **ME)
    assert metrics(http)["projector_lag_events", "cues"] == 3
    ready = http.get("/readyz")
    assert (ready.status_code, {p["lag"] for p in ready.json()["projectors"]}) == (200, {3})


def test_requests_are_timed_by_route_and_never_by_path(shared):
    for path in ("/runs/one", "/runs/two", "/v1/runs/three", "/four"):
        shared.get(path)
    counts = metrics(shared)
    for route, count in (("/runs/{name}", 2), ("/v1/runs/{run}", 1), ("other", 1)):
        assert counts["http_request_duration_seconds_count", "GET", route, "404"] == count


def test_a_halted_projector_is_shown_and_never_served(db, ledger, http):
    ledger.record_cases([(case(n), says(5)) for n in range(3)], **ME)
    tamper(db, "UPDATE ledger_events SET schema_version = 99 WHERE position = 2")
    with Client(str(http.base_url)) as client, pytest.raises(ProjectorHalted, match="position 2"):
        client.snapshot(composer="mine")
    ready = http.get("/readyz")
    assert ready.status_code == 503
    assert "projector cues is halted at position 2" in ready.json()["problems"]
    figures = metrics(http)
    assert (figures["projector_halted_position", "cues"], figures["ready",]) == (2, 0)
    assert figures["metrics_complete",] == 0
    assert http.get("/healthz").status_code == 200
    assert http.post("/v1/cases", json=one_case()).status_code == 200
    assert http.get("/v1/events?after=1&limit=1").json()["items"][0]["schema_version"] == 99

    tamper(db, "UPDATE ledger_events SET schema_version = 1 WHERE position = 2")
    ledger.catch_up()
    assert http.get("/readyz").status_code == 200


def test_rebuilds_show_under_the_names_that_the_alerts_use(db, ledger, http):
    ledger.record_case(case(0), says(5), **ME)
    ledger.watch(composer="mine", risk=0.05, by="ann")
    ledger.catch_up()
    sql(db, "UPDATE ledger_tally_rows SET correct = 9")
    ledger.rebuild()
    during = {}

    def look_and_fail(*_):
        during.update(metrics(http))
        raise Unavailable("no room")

    http.get("/healthz")
    with pytest.raises(Unavailable):
        ledger.rebuild(progress=look_and_fail)
    assert (during["last_rebuild_drift",], during["last_rebuild_failed",]) == (1, 0)
    assert metrics(http)["last_rebuild_failed",] == 1
    watched = set(re.findall(r"cue_ledger_(\w+)", ALERTS.read_text()))
    named = set(re.findall(r"^# TYPE cue_ledger_(\w+)", http.get("/metrics").text, re.MULTILINE))
    assert watched and watched <= named | {name for name, *_ in during}


@pytest.mark.parametrize("db", [":memory:"])
def test_a_crash_is_json_and_can_be_found_in_the_log(ledger, http, monkeypatch, caplog):
    monkeypatch.setattr(ledger, "policy", lambda: 1 / 0)
    with caplog.at_level(logging.ERROR):
        response = http.get("/v1/policy", headers={"X-Request-ID": "abc-1"})
    assert (response.status_code, response.headers["X-Request-ID"]) == (500, "abc-1")
    assert "abc-1" in response.json()["error"]
    assert "ZeroDivisionError" in caplog.text

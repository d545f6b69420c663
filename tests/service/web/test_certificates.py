import hashlib
import json
import random
from datetime import timedelta

import pytest

from ledger import Attempt, Case, Certificate, InvalidInput, Ledger, NotFound
from ledger_runners import Client, calibrate
from ledger_runners.service.scheduler.background import Plan
from ledger_runners.service.scheduler.certificates import Renewal
from tests.service.processes import OneTick
from tests.service.web.serving import serving
from tests.store.backends import wait_until
from tests.stories import ME

ASKED = {"composer": "mine", "risk": 0.1, "confidence": 0.9, "score": "confidence"}


def record(ledger, numbers, wrong_below=0.3):
    sureness = random.Random(0)
    results = []
    for number in numbers:
        confidence = sureness.random()
        attempt = Attempt("no" if confidence < wrong_below else "yes", confidence=confidence)
        results.append((Case(f"Request {number}?", "yes", kind="label"), attempt))
    ledger.record_cases(results, **ME)


def renewing(schedule):
    renewal = Renewal(schedule, ("mine", "unknown"), 0.1, 0.9, "confidence")
    return Plan(retry=timedelta(seconds=0.1), renewal=renewal)


@pytest.fixture(scope="module")
def served():
    with Ledger.open(":memory:") as ledger:
        record(ledger, range(300))
        with (
            serving(ledger, plan=renewing(OneTick())) as http,
            Client(str(http.base_url)) as client,
        ):
            wait_until(lambda: http.get("/v1/certificate?composer=unknown").status_code == 404)
            yield ledger, http, client


def test_it_calibrates_as_python_does(served):
    ledger, _, client = served
    assert client.calibrate(**ASKED) == calibrate(ledger, **ASKED)
    with pytest.raises(NotFound):
        client.calibrate(composer="unknown")
    with pytest.raises(InvalidInput, match="risk"):
        client.calibrate(composer="mine", risk=0)


def test_a_download_is_the_very_file(served):
    ledger, http, client = served
    certificate = calibrate(ledger, **ASKED).certificate
    for query in (ASKED, {"composer": "mine"}):
        content = http.get("/v1/certificate", params=query).content
        assert hashlib.sha256(content).hexdigest() == certificate.digest
    assert client.certificate(**ME).digest == certificate.digest
    run_id = client.start_run(suite="gated", trust=certificate.gate.record, **ME)
    assert ledger.run(run_id).trust.certificate == certificate.digest


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ({"composer": "other"}, 404, "--certify"),
        ({"composer": "mine", "version": "2"}, 404, "for version 1"),
        ({"composer": "mine", "score": "floor"}, 422, "needs a risk"),
        (ASKED | {"risk": 0.0001}, 404, "has no certificate"),
    ],
)
def test_why_there_is_no_certificate(served, query, status, message):
    response = served[1].get("/v1/certificate", params=query)
    assert response.status_code == status and message in response.json()["error"]


def test_it_allows_what_the_certificate_allows(served):
    client = served[2]
    certificate, verdicts = client.certificate(**ME), []
    for attempt in (Attempt("yes", confidence=0.9), Attempt("no", confidence=0.01), "yes", None):
        theirs, ours = client.allows("New?", attempt, **ME), certificate.allows("New?", attempt)
        assert (theirs, vars(theirs)) == (ours, vars(ours))
        verdicts.append(theirs)
    assert verdicts == [True, False, False, False]
    other = {"composer": "mine", "version": "2"}
    with pytest.raises(InvalidInput, match="any_version"):
        client.allows("New?", Attempt("yes", confidence=0.9), **other)
    assert client.allows("New?", Attempt("yes", confidence=0.9), **other, any_version=True)


def test_a_request_may_bring_its_own_certificate(served, shared):
    certificate = served[2].certificate(**ME)
    body = ME | {"question": "New?", "attempt": {"answer": "yes", "confidence": 0.9}}
    assert "--certify-every" in shared.post("/v1/certificate/allows", json=body).json()["error"]
    file = json.loads(certificate.to_json())
    found = shared.post("/v1/certificate/allows", json=body | {"certificate": file}).json()
    assert (found["allowed"], found["certificate"]) == (True, certificate.digest)
    for broken in ({}, file | {"threshold": "low"}, [1.5]):
        refused = shared.post("/v1/certificate/allows", json=body | {"certificate": broken})
        assert (refused.status_code, refused.json()["field"]) == (422, "certificate")


def test_it_is_renewed_at_a_tick_or_a_correction_and_dropped_without_evidence(ledger):
    def position():
        response = http.get("/v1/certificate?composer=mine")
        return response.is_success and Certificate.from_json(response.content).position

    schedule = OneTick()
    record(ledger, range(300))
    with serving(ledger, plan=renewing(schedule)) as http:
        wait_until(lambda: position() == 300)
        record(ledger, range(300, 310))
        looks = schedule.asked
        wait_until(lambda: schedule.asked > looks + 2)
        assert position() == 300
        ledger.exclude_case("Request 0?", by="ann", reason="broken")
        wait_until(lambda: position() == 311)
        record(ledger, range(400, 700), wrong_below=1)
        schedule.tick += timedelta(seconds=1)
        wait_until(lambda: not position())
        assert 'cue_ledger_certificate_coverage{composer="mine"} 0' in http.get("/metrics").text

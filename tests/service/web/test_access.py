import re

import httpx
import pytest

from ledger import InvalidInput
from ledger_runners.service.api import OPERATIONS
from ledger_runners.service.settings import SCOPES, Settings, load_tokens
from tests.service.web.serving import SECRETS, TOKENS, bearer, one_case

WRITES = ["cases", "cases/batch", "runs", "runs/{run_id}/complete"]
WRITES += ["answers", "answers/batch", "labels", "labels/batch"]
POSTS = {f"/v1/{path}": "write" for path in WRITES} | {"/v1/certificate/allows": "read"}


def test_every_route_needs_its_scope(locked):
    for each in OPERATIONS:
        needed = "read" if each.method == "GET" else POSTS.get(each.path, "admin")
        path = re.sub("{.*}", "x", each.path)
        for stranger in ({}, {"Authorization": "Bearer not-one-of-the-tokens"}):
            response = locked.request(each.method, path, headers=stranger)
            assert response.status_code == 401, each.path
            assert response.headers["WWW-Authenticate"] == "Bearer"
        for scope in SCOPES:
            status = locked.request(each.method, path, headers=bearer(scope)).status_code
            assert status != 401
            assert (status == 403) == (SCOPES.index(scope) < SCOPES.index(needed)), each.path


def test_probes_need_no_token_and_learn_little(locked):
    assert locked.get("/healthz").status_code == locked.get("/openapi.json").status_code == 200
    assert locked.get("/readyz").json() == {"ready": True, "problems": []}
    assert "projectors" in locked.get("/readyz", headers=bearer("read")).json()
    assert locked.get("/metrics").status_code == 401


def test_the_cookie_counts_only_outside_the_api(locked):
    with httpx.Client(base_url=locked.base_url, verify=False) as browser:
        form_token = re.search(r'name="form_token" value="(.*?)"', browser.get("/sign-in").text)[1]
        browser.post("/sign-in", data={"form_token": form_token, "token": SECRETS["admin"]})
        assert browser.get("/metrics").status_code == 200
        assert browser.get("/v1/status").status_code == 401


@pytest.mark.parametrize(
    ("headers", "field"),
    [
        ({"Host": "rebound.example"}, "Host"),
        ({"Host": "localhost.example:80"}, "Host"),
        ({"Host": "["}, "Host"),
        ({"Origin": "https://other.example"}, "Origin"),
        ({"Origin": "http://127.0.0.1:1"}, "Origin"),
        ({"Origin": "null"}, "Origin"),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, "Origin"),
    ],
)
def test_another_site_can_neither_read_nor_write(shared, headers, field):
    responses = [shared.get(path, headers=headers) for path in ("/v1/events", "/", "/metrics")]
    responses.append(shared.post("/v1/cases", json=one_case(), headers=headers))
    assert {(r.status_code, r.json()["field"]) for r in responses} == {(403, field)}


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", None])
def test_the_api_takes_only_json(shared, kind):
    headers = {"Content-Type": kind} if kind else {}
    assert shared.post("/v1/rebuilds", content="{}", headers=headers).status_code == 415


def test_its_own_pages_and_a_followed_link_pass(shared):
    own = {"Origin": str(shared.base_url).rstrip("/")}
    assert shared.post("/v1/cases", json=one_case(), headers=own).status_code == 200
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert shared.get("/", headers=link).status_code == 200
    assert shared.get("/v1/events", headers=link).status_code == 403
    for host in ("localhost:9", "[::1]:9"):
        assert shared.get("/healthz", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "ledger.example"])
def test_only_loopback_without_tokens(host):
    with pytest.raises(InvalidInput, match="needs tokens"):
        Settings(host)
    assert SECRETS["admin"] not in repr(Settings(host, tokens=TOKENS))


def test_tokens_come_from_the_environment_and_a_file(tmp_path, monkeypatch):
    monkeypatch.setenv("CUE_LEDGER_TOKENS", f"a:read:{SECRETS['read']}, b:write:{SECRETS['write']}")
    file = tmp_path / "tokens"
    file.write_text(f"# operators, on call\nc:admin:{SECRETS['admin']}\n")
    assert [(t.name, t.scope) for t in load_tokens(file)] == list(zip("abc", SCOPES, strict=True))
    file.write_text("# nobody yet\n")
    with pytest.raises(InvalidInput, match="holds no tokens"):
        load_tokens(file)


@pytest.mark.parametrize(
    "text", ["S", "a:S", "a:S:admin", "a:root:S", ":read:S", "a:read:S,b:read:S"]
)
def test_a_malformed_token_is_never_quoted(monkeypatch, text):
    monkeypatch.setenv("CUE_LEDGER_TOKENS", text.replace("S", SECRETS["read"]))
    with pytest.raises(InvalidInput) as caught:
        load_tokens()
    assert SECRETS["read"] not in str(caught.value)

import pytest

from ledger import Ledger
from ledger_runners.service.dashboard.routes import PAGES
from ledger_runners.service.settings import Token
from tests.service.dashboard.site import Browser, Page
from tests.stories import ME, case, earn_proposal, probe, run, says

CATEGORY = "/graduation/category?composer=mine&version=1&category=polarity"
TOKENS = tuple(Token(f"the-{s}", s, f"{s}-0123456789abcdef") for s in ("read", "write", "admin"))
ACCEPT = {"decision": "accept", "by": "typed", "reason": "it reads prices"}


@pytest.fixture
def ledger():
    with Ledger.open(":memory:") as opened:
        earn_proposal(opened)
        yield opened


def decided(ledger):
    (proposal,) = ledger.proposals()
    return proposal.status, proposal.actor


def signed_in(ledger, scope):
    site = Browser(ledger, TOKENS)
    form = site.page(CATEGORY)
    secret = f"{scope}-0123456789abcdef"
    return site, site.send_form("/sign-in", form, token=secret, next=form.fields["next"])


def test_accept_regress_and_revoke(ledger):
    site = Browser(ledger)
    page = site.send_form(CATEGORY, site.page(CATEGORY), **ACCEPT)
    assert "By typed" in page.text and "it reads prices" in page.text
    run(ledger, probe(c2=None), "probe", "probe", version="2")
    page = site.page(CATEGORY)
    assert "Missed since: c2" in page.text
    revoke = {"decision": "revoke", "by": "other", "reason": "it forgot"}
    page = site.send_form(CATEGORY, page, **revoke)
    assert "Revoke it for good?" in page.text and decided(ledger) == ("regressed", "typed")
    page = site.send_form(CATEGORY, page, **revoke, confirmed=page.fields["confirmed"])
    assert "It had been accepted by typed" in page.text and "it reads prices" in page.text
    assert "Accepted by typed" in site.page("/graduation").text
    assert decided(ledger) == ("revoked", "other")


def test_reject(ledger):
    site = Browser(ledger)
    site.send_form(CATEGORY, site.page(CATEGORY), **ACCEPT | {"decision": "reject"})
    assert decided(ledger) == ("rejected", "typed")


@pytest.mark.parametrize("change", [{"reason": " "}, {"by": ""}, {"decision": "rebuild"}])
def test_an_incomplete_form_decides_nothing_and_keeps_what_was_typed(ledger, change):
    site = Browser(ledger)
    page = site.send_form(CATEGORY, site.page(CATEGORY), **ACCEPT | change)
    assert page.status == 400 and "Nothing was decided" in page.text
    assert page.fields["by"] == (ACCEPT | change)["by"]
    assert decided(ledger) == ("proposed", None)


def test_a_wrong_recorded_since_the_page_was_shown_stops_the_acceptance(ledger):
    site = Browser(ledger)
    page = site.page(CATEGORY)
    ledger.record_case(case("late", category="polarity"), says(9), **ME)
    page = site.send_form(CATEGORY, page, **ACCEPT)
    assert page.status == 409 and "condition 3 fails" in page.text
    assert "Your reason was: “it reads prices”" in page.text


def test_a_caution_that_arose_since_the_page_was_shown_brings_the_form_back(db):
    with Ledger.open(db) as ledger:
        earn_proposal(ledger)
        site = Browser(ledger)
        page = site.page(CATEGORY)
        ledger.retract_run(run(ledger, probe(c0=9), "probe", "probe"), by="other", reason="flaky")
        page = site.send_form(CATEGORY, page, **ACCEPT, cautions_seen=page.fields["cautions_seen"])
        assert page.status == 409 and "not seen: This version had wrongs" in page.text
        assert "it reads prices" in page.text and decided(ledger) == ("proposed", None)
        site.send_form(CATEGORY, page, **ACCEPT, cautions_seen=page.fields["cautions_seen"])
        assert decided(ledger) == ("accepted", "typed")


def test_the_api_takes_the_cautions_that_were_seen(ledger):
    ledger.retract_run(run(ledger, probe(c0=9), "probe", "probe"), by="other", reason="flaky")
    site, (proposal,) = Browser(ledger), ledger.proposals()
    for seen, status in (([], 409), (proposal.cautions, 200)):
        body = {"by": "ann", "cautions_seen": seen}
        assert site.post(f"/v1/proposals/{proposal.id}/accept", json=body).status_code == status


def test_a_form_needs_this_browsers_token_and_this_origin(ledger):
    site = Browser(ledger)
    earlier = site.page(CATEGORY)
    site.cookies.clear()
    page = site.page(CATEGORY)
    assert site.send_form(CATEGORY, Page(""), **ACCEPT).status == 403
    assert site.send_form(CATEGORY, earlier, **ACCEPT).status == 403
    site.headers.update({"Origin": "http://localhost:1", "Sec-Fetch-Site": "same-site"})
    assert site.send_form(CATEGORY, page, **ACCEPT).status == 403
    assert decided(ledger) == ("proposed", None)


@pytest.mark.parametrize(
    ("address", "fields", "status", "words"),
    [
        ("/label", {"id": "a", "gold": "many"}, 400, "not a number"),
        ("/label", {"id": "a", "gold": " "}, 400, "type the gold"),
        ("/label", {"id": "b", "gold": "5"}, 404, "no served answer"),
        ("/label", {"id": "b", "decision": "right"}, 409, "it may have a gold now"),
        ("/drift?composer=mine", {"percent": "nan"}, 400, "above 0 and below 100"),
        ("/drift?composer=mine", {"decision": "acknowledge"}, 404, "is not watched"),
    ],
)
def test_a_bad_label_or_risk_records_nothing(ledger, address, fields, status, words):
    position = ledger.record_answer("How many now?", "1/3", id="a", **ME).position
    site = Browser(ledger)
    page = site.send_form(address, site.page(address), by="typed", **fields)
    assert page.status == status and words in page.text and page.fields["by"] == "typed"
    assert ledger.status().position == position


def test_labelling_takes_the_write_scope(ledger):
    ledger.record_answer("How many now?", "1/3", id="a", **ME)
    for scope, status, correct in (("read", 403, 0), ("write", 200, 1)):
        site, page = signed_in(ledger, scope)
        assert site.send_form("/label", page, id="a", decision="right").status == status
        assert ledger.drift(composer="mine").correct == correct


def test_with_tokens_no_page_shows_anything_before_signing_in(ledger):
    site = Browser(ledger, TOKENS)
    for path in (*PAGES, "/coverage/certificate.json"):
        address = path.format(name=2)
        page = site.page(address)
        assert page.status == 401 and "token" in page.fields and "mine" not in page.text
    assert site.send_form(CATEGORY, page, **ACCEPT).status == 401
    refused = site.send_form("/sign-in", page, token="not-a-token")
    assert refused.status == 401 and "not-a-token" not in refused.html


def test_the_actor_is_the_tokens_owner_and_signing_out_ends_it(ledger):
    site, page = signed_in(ledger, "admin")
    assert "by" not in page.fields and "0123456789abcdef" not in page.html
    page = site.send_form(CATEGORY, page, **ACCEPT)
    assert decided(ledger) == ("accepted", "the-admin")
    site.send_form("/sign-out", page)
    assert site.page("/").status == 401


@pytest.mark.parametrize("scope", ["read", "write"])
def test_only_admin_decides(ledger, scope):
    site, page = signed_in(ledger, scope)
    assert "Deciding takes a token with the admin scope" in page.text
    assert site.send_form(CATEGORY, page, **ACCEPT).status == 403
    assert decided(ledger) == ("proposed", None)


@pytest.mark.parametrize(
    "target", ["//localhost:1", "/\\localhost:1", "http://localhost:1", "/\t/"]
)
def test_signing_in_sets_a_guarded_cookie_and_stays_on_this_site(ledger, target):
    site = Browser(ledger, TOKENS, follow_redirects=False)
    fields = site.page("/sign-in").fields | {"token": TOKENS[0].secret, "next": target}
    headers = site.post("/sign-in", data=fields).headers
    assert headers["location"] == "/"
    assert "HttpOnly" in headers["set-cookie"] and "SameSite=lax" in headers["set-cookie"]

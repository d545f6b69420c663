"""Signing in and out, directly and behind nginx with TLS."""

import shutil
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from ledger import Ledger
from tests.needs import missing
from tests.nginx import nginx
from tests.service.web.serving import SECRETS, TOKENS, serving
from tests.stories import earn_proposal, status

CATEGORY = "/graduation/category?composer=mine&category=polarity"


@pytest.fixture
def ledger():
    with Ledger.open(":memory:") as opened:
        earn_proposal(opened)
        yield opened


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """The directives for a certificate that is made for the occasion."""
    if not shutil.which("openssl"):
        missing("OpenSSL")
    folder = tmp_path_factory.mktemp("tls")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    command += " -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return f"ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;"


@pytest.fixture(params=["direct", "nginx"])
def url(request, ledger):
    with ExitStack() as stack:
        address = str(stack.enter_context(serving(ledger, TOKENS)).base_url).rstrip("/")
        if request.param == "nginx":
            directives = request.getfixturevalue("tls")
            address = stack.enter_context(nginx(address, directives=directives))
        yield address


@contextmanager
def another_site(folder, link):
    """A page with one link. To a browser, localhost and 127.0.0.1 are different sites."""
    (folder / "index.html").write_text(f'<a href="{link}">See the proposal</a>')
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://localhost:{server.server_port}/"
        finally:
            server.shutdown()


def opened(tab, address):
    other = tab.context.new_page()
    other.goto(address)
    return other


def sign_in(tab):
    tab.get_by_label("Token").fill(SECRETS["admin"])
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.get_by_role("button", name="Sign out")).to_be_visible()


def test_open_forms_outlast_a_link_a_second_tab_and_a_second_dashboard(tab, url, ledger, tmp_path):
    tab.goto(url + CATEGORY)
    second = opened(tab, f"{url}/sign-in")
    sign_in(tab)
    tab.get_by_label("Reason").fill("it reads prices")
    sign_in(second)
    with another_site(tmp_path, url + CATEGORY) as address:
        linked = opened(tab, address)
        linked.get_by_role("link").click()
        expect(linked.get_by_role("button", name="Accept")).to_be_visible()
    with serving(ledger, TOKENS) as other:
        elsewhere = opened(tab, str(other.base_url))
        sign_in(elsewhere)
        elsewhere.get_by_role("button", name="Sign out").click()
        expect(elsewhere.get_by_label("Token")).to_be_visible()
    tab.get_by_role("button", name="Accept").click()
    expect(tab.get_by_role("region", name="Status")).to_contain_text("Accepted")

    cookies = tab.context.cookies()
    assert all(each["httpOnly"] and SECRETS["admin"] not in each["value"] for each in cookies)
    sessions = [each for each in cookies if "session" in each["name"]]
    assert [each["secure"] for each in sessions] == [url.startswith("https")]
    second.get_by_role("button", name="Sign out").click()
    expect(second.get_by_label("Token")).to_be_visible()
    tab.context.add_cookies(sessions)
    assert tab.goto(url).status == 401


def test_a_typed_reason_outlasts_a_stale_form_and_a_sign_out(tab, url, ledger):
    tab.goto(url + CATEGORY)
    sign_in(tab)
    tab.get_by_label("Reason").fill("it reads prices")
    for each in tab.context.cookies():
        if "form" in each["name"]:
            tab.context.clear_cookies(name=each["name"])
    tab.get_by_role("button", name="Accept").click()
    expect(tab.get_by_role("alert")).to_contain_text("out of date")
    other = opened(tab, url)
    other.get_by_role("button", name="Sign out").click()
    expect(other.get_by_label("Token")).to_be_visible()
    tab.get_by_role("button", name="Accept").click()
    expect(tab.get_by_role("button", name="Sign in and accept")).to_be_visible()
    expect(tab.get_by_label("Reason")).to_have_value("it reads prices")
    assert status(ledger) == "proposed"
    sign_in(tab)
    expect(tab.get_by_role("region", name="Status")).to_contain_text("it reads prices")
    assert status(ledger) == "accepted"

"""A client that reads pages as text, and the ledgers that the dashboard's tests show."""

import asyncio
import re
import time
from html.parser import HTMLParser

import httpx

from ledger import Attempt, Case, Pattern, Reading
from ledger_runners.service.app import create_app
from ledger_runners.service.settings import Settings
from tests.stories import BUYS, run, says

SCRIPT = "<script>document.title='run'</script>"
ODD = "a/../b?c=d&e#f %2F+é\"'<script>"
CONFUSER = "Ana has 40 coins. She buys a kite for 15 coins. How many coins has she now?"
TWIN = "Ana has 40 coins. She buys 15 more coins. How many coins has she now?"


class Page(HTMLParser):
    def __init__(self, html, status=200):
        super().__init__()
        self.html, self.status, self.tags, self._words = html, status, [], []
        self.feed(html)
        self.text = " ".join("".join(self._words).split())
        self.links = [a["href"] for tag, a in self.tags if tag == "a"]
        self.fields = {a.get("name"): a.get("value") for tag, a in self.tags if tag == "input"}

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._words.append(" " * (tag not in ("mark", "u", "b", "code", "a")))

    def handle_data(self, data):
        self._words.append(data)

    def link(self, rel):
        return next((a["href"] for _, a in self.tags if a.get("rel") == rel), None)

    def marked(self, tag):
        return [Page(inner).text for inner in re.findall(f"<{tag}>(.*?)</{tag}>", self.html)]


class Browser(httpx.Client):
    """Calls the application in this process."""

    def __init__(self, ledger, tokens=(), follow_redirects=True):
        app = httpx.ASGITransport(create_app(ledger, Settings(tokens=tokens)))

        async def call(request):
            response = await app.handle_async_request(request)
            body = await response.aread()
            return httpx.Response(response.status_code, headers=response.headers, content=body)

        super().__init__(
            transport=httpx.MockTransport(lambda request: asyncio.run(call(request))),
            base_url="http://localhost",
            follow_redirects=follow_redirects,
        )

    def page(self, path, **query):
        """Reloads while the page asks for that, as a browser would."""
        for _ in range(100):
            response = self.get(path, params=query or None)
            if "being worked out" not in response.text:
                break
            time.sleep(0.1)
        assert response.headers["content-type"].startswith("text/html"), response.text
        return Page(response.text, response.status_code)

    def send_form(self, path, page, **fields):
        response = self.post(path, data={"form_token": page.fields.get("form_token")} | fields)
        return Page(response.text, response.status_code)


def fooled(ledger, **owner):
    """A probe run whose gate fails on the confuser `kite`."""
    labels = {"category": "polarity"}
    results = [
        (Case(TWIN, 55, id="more", expected="solve", **labels), says(55, BUYS)),
        (
            Case(CONFUSER, 25, id="kite", expected="refuse", pair_id="more", **labels),
            says(55, BUYS),
        ),
    ]
    return run(ledger, results, "traps", "probe", **{"composer": "naive"} | owner)


def hostile(ledger):
    """Markup, NULs and lone surrogates in all free text, and awkward characters in every name."""
    text, owner = f"{SCRIPT} \0 \ud800 {ODD}", {"composer": f"mod:fn{ODD}", "version": ODD}
    reading = Reading(7, [Pattern(SCRIPT, ODD, "..")], ODD, text)
    attempt = Attempt(7, [reading], text, trace=text, prose=text, output=text)
    more = {"category": ODD, "notes": text, "source": text, "surface_trap": text}
    results = [
        (Case(f"One {text}", 5, id=ODD, expected="refuse", pair_id="..", **more), attempt),
        (Case(f"Two {text}", 7, id="..", expected="solve", **more), attempt),
        (Case(f"Three {text}", id="none", degenerate=True), Attempt(stage=ODD, reason=text)),
        (Case(f"Four {text}", "1/3", id="crash"), Attempt(failed=True, reason=text)),
    ]
    ledger.record_cases(results, **owner)
    run(ledger, [(case, None) for case, _ in results], ODD, "probe", **owner)
    run_id = run(ledger, results, ODD, "probe", source=text, **owner)
    ledger.correct_gold("crash", 2, by=ODD, reason=text)
    return run_id

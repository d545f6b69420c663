import re

import httpx
import pytest

from ledger import Attempt, InvalidInput, Unavailable
from ledger_runners import AccessDenied, Client
from tests.nginx import nginx
from tests.service.web.serving import SECRETS
from tests.stories import ME, case


@pytest.mark.parametrize("host", ["$host", "$http_host", "$host:$server_port"])
@pytest.mark.parametrize("browser_says", [{}, {"Sec-Fetch-Site": "same-origin"}])
def test_signing_in_on_another_port(locked, host, browser_says):
    with nginx(locked.base_url, host=host) as url, httpx.Client(base_url=url, verify=False) as http:
        form_token = re.search(r'name="form_token" value="(.*?)"', http.get("/sign-in").text)[1]
        form = {"form_token": form_token, "token": SECRETS["read"]}
        for other_page in (
            {"Origin": "http://localhost:1"},
            {"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"},
        ):
            assert http.post("/sign-in", data=form, headers=other_page).status_code == 403
        signed_in = http.post("/sign-in", data=form, headers={"Origin": url} | browser_says)
        assert (signed_in.status_code, signed_in.headers["Location"]) == (303, "/")
        assert http.get("/").status_code == 200


@pytest.mark.parametrize(
    ("directives", "error", "message"),
    [
        ("", InvalidInput, "413.*client_max_body_size"),
        ("client_max_body_size 0; deny all;", AccessDenied, "403"),
        ("client_max_body_size 0; return 502;", Unavailable, "502.*tries: 2"),
    ],
)
def test_the_client_understands_its_refusals(shared, directives, error, message):
    large = [(case(n), Attempt(5, output="x" * 500_000)) for n in range(8)]
    with (
        nginx(shared.base_url, directives=directives) as url,
        Client(url, retries=1) as client,
        pytest.raises(error, match=message),
    ):
        client.record_cases(large, **ME)

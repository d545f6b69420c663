import json
import os
import socket
import subprocess
import sys

import httpx
import pytest

from ledger_runners.service import server
from ledger_runners.service.scheduler import json_logs
from tests.service.web.serving import SECRETS, bearer, one_case
from tests.stories import ME


def test_configured_by_the_environment_it_logs_json_and_no_secret(postgres_url, tmp_path):
    secret, password = SECRETS["write"], "a-database-password"
    settings = {
        "CUE_LEDGER_DB": postgres_url.replace("@", f":{password}@"),
        "CUE_LEDGER_TOKENS": f"ci:write:{secret}",
        "CUE_LEDGER_PORT": "0",
        "CUE_LEDGER_REBUILD_CRON": "0 3 * * 0",
        "CUE_LEDGER_LOG_LEVEL": "debug",
        "TZ": "Asia/Tokyo",
    }
    command = [sys.executable, "-m", "ledger_runners", "serve"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | settings, cwd=tmp_path, **pipes) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, headers=bearer("write"), timeout=60) as http:
                run_id = http.post("/v1/runs", json=ME | {"suite": "s"}).json()["run_id"]
                recorded = http.post("/v1/cases", json=one_case() | {"run_id": run_id})
                shown = http.get("/readyz").text + http.get("/metrics").text
                http.get(f"/v1/runs/{secret}?token={secret}")
                http.get(f"/{secret}", headers={"Cookie": f"cue_ledger_token={secret}"})
                http.post("/v1/cases", json={"token": secret})
                http.get("/v1/status", headers={"Authorization": f"Bearer {secret}x"})
        finally:
            process.terminate()
        out, err = process.communicate()
    assert process.returncode == 0
    assert secret not in out + err + shown and password not in out + err + shown
    lines = [json.loads(line) for line in err.splitlines()]
    (line,) = [one for one in lines if one.get("request_id") == recorded.headers["X-Request-ID"]]
    assert line.items() >= {"run_id": run_id, "actor": "ci", "status": 200}.items()
    (scheduled,) = [one for one in lines if one["event"] == "rebuilds scheduled"]
    assert scheduled["next"].endswith("03:00:00+00:00")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["serve", "--host", "0.0.0.0"], "needs tokens"),
        (["serve", "--port", "70000"], "port must be"),
        (["serve", "--tokens-file", "nothing"], "nothing"),
        (["serve", "--rebuild-every", "often"], "--rebuild-every"),
        (["serve", "--port", "tcp://127.0.0.1:80"], "not a port number"),
        (["serve", "--read-only", "--rebuild-every", "1h"], "cannot schedule"),
        (["serve", "--read-only"], "there is no ledger"),
        (["serve", "--certify", "mine"], "--certify-every"),
        (["serve", "--certify-cron", "daily"], "--certify-cron"),
        (["serve", "--certify-every", "1h", "--certify-risk", "5"], "--certify-risk"),
        (["serve", "--grace", "long"], "--grace"),
        (["worker", "--rebuild-cron", "0 3 * *"], "five fields"),
    ],
)
def test_a_bad_option_stops_it_before_any_ledger_is_made(cli, tmp_path, arguments, message):
    result = cli(*arguments)
    assert result.code == 2 and message in result.err
    assert not list(tmp_path.iterdir())


def test_the_address_that_kubernetes_sets_is_not_taken_for_the_port(cli, monkeypatch):
    ports = []
    monkeypatch.setattr(server, "serve", lambda ledger, settings, **_: ports.append(settings.port))
    monkeypatch.setattr(json_logs, "log_as_json", lambda level: None)
    for variable, options in (("tcp://127.0.0.1:80", []), ("81", []), ("udp://", ["--port", "82"])):
        monkeypatch.setenv("CUE_LEDGER_PORT", variable)
        assert cli("serve", *options).code == 0
    assert ports == [8000, 81, 82]


def test_a_port_in_use(start, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        service = start("serve", tmp_path / "ledger.db", "--port", taken.getsockname()[1])
        assert service.exit_code() == 2
    assert "cannot listen on 127.0.0.1" in service.file.read_text()

"""`run --model`, from a file to a report, through an outage."""

import os
from pathlib import Path

import pytest

from ledger import Ledger
from tests.lanes.chat_server import HANG_UP, ChatServer, completion, echo, error
from tests.lanes.unruly import suite_file

pytestmark = pytest.mark.usefixtures("project")
KEY = "sk-made-up-for-this-test"


def test_a_dead_server_leaves_the_run_incomplete_and_resume_finishes_it(cli, server, db):
    command = ["run", suite_file(*["echo"] * 40), "--model", "tiny", "--retries", 0, "--db", db]
    server.reply = lambda request: echo(request) if len(server.requests) <= 10 else HANG_UP
    stopped = cli(*command, "--base-url", server.url)
    assert (stopped.code, stopped.out, len(server.requests)) == (2, "", 11)
    assert "10 of 40 cases recorded" in stopped.err and "--resume" in stopped.err
    with Ledger.open(db) as ledger:
        (run,) = ledger.runs()
    assert (run.composer, run.complete, run.correct, run.wrong) == ("tiny", False, 10, 0)

    elsewhere, in_threads = ChatServer(), ["--workers", 0, "--threads", 3]
    try:
        resumed = cli(*command, "--base-url", elsewhere.url, "--resume", *in_threads, "--json")
    finally:
        elsewhere.stop()
    assert (resumed.code, resumed.json["run_id"], len(elsewhere.requests)) == (0, run.run_id, 30)
    assert (resumed.json["metrics"]["correct"], resumed.json["cost"]["tokens"]) == (40, 1000)
    assert "no log-probabilities" in resumed.err


def test_a_key_that_the_server_repeats_is_neither_stored_nor_shown(cli, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.script = [completion(f"You sent {KEY}. Answer: 1"), error(400, f"Bad\n{KEY}")]
    model = ["--model", "m", "--base-url", server.url, "--workers", 0]
    result = cli("run", suite_file("a", "b"), *model, "--json")
    assert result.json["metrics"]["wrong"] == 2 and result.out.count("[key]") >= 2
    stored = b"".join(file.read_bytes() for file in Path().glob("ledger.db*"))
    assert KEY not in result.out + result.err and KEY.encode() not in stored


def test_a_prompt_has_one_version_however_it_is_saved_and_workers_can_send_it(cli, server):
    def version(content, *more):
        Path("prompt.txt").write_bytes(content)
        model = ["--model", "m", "--base-url", server.url, "--prompt", "prompt.txt", "--workers", 0]
        result = cli("run", suite_file("echo", "echo"), *model, "--limit", 1, *more, "--json")
        assert result.json["metrics"]["correct"] == result.json["metrics"]["cases_total"] == 1
        return result.json["version"]

    first = version("Sé brief.\nQ: {question}\n".encode())
    assert version("Sé brief.\r\nQ: {question}".encode("utf-16"), "--workers", 1) == first
    assert version("Sé brief.\nQ: {question}".encode("utf-8-sig")) == first
    assert {each.question for each in server.requests} == {"Sé brief.\nQ: echo 0"}
    assert version(b"Be long.") != first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--model m", "needs --base-url"),
        ("--base-url URL --samples 2", "--model NAME must go with --base-url and --samples"),
        ("--model m --base-url URL --composer reader", "not both"),
        ("--model m --base-url URL --prompt none.txt", "none.txt"),
        ("--model m --base-url URL --prompt empty.txt", "empty.txt: the prompt is empty"),
        ("--model m --base-url URL --samples 0", "samples must be"),
        ("--model m --base-url URL --limit 0", "limit must be"),
    ],
)
def test_bad_options_exit_2_before_any_request(cli, server, project, arguments, message):
    project("empty.txt", "\n")
    result = cli("run", "dev", *arguments.replace("URL", server.url).split())
    assert (result.code, result.out, server.requests) == (2, "", [])
    assert message in result.err and not os.path.exists("ledger.db")

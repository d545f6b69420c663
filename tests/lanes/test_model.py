"""A model behind an endpoint: what is sent, how a reply is read, and whose fault errors are."""

import math
import pickle
import threading
import time
from dataclasses import replace
from email.utils import formatdate

import pytest

from ledger import Case, InvalidInput, Unavailable
from ledger_runners import run_lane
from ledger_runners.composers.endpoint import ChatModel
from ledger_runners.composers.endpoint.working import check_working
from tests.lanes.chat_server import HANG_UP, Response, choice, completion, echo, error
from tests.lanes.unruly import rows

KEY = "sk-made-up-for-this-test"


@pytest.fixture
def model(server):
    return ChatModel("tiny", server.url, retries=1)


def test_the_question_is_sent_as_it_is_with_the_key_from_the_environment(
    server, model, monkeypatch
):
    assert model("odd \ud800 {question} 7").answer == "7"
    monkeypatch.setenv("OPENAI_API_KEY", "another")
    model("then 8")
    monkeypatch.setenv("CUE_LEDGER_API_KEY", f"{KEY}\n")
    model("last 9")
    keys = [each.headers.get("Authorization") for each in server.requests]
    assert keys == [None, "Bearer another", f"Bearer {KEY}"]
    body = server.requests[0].body
    assert body.pop("messages") == [
        {"role": "system", "content": model.prompt},
        {"role": "user", "content": "odd \ud800 {question} 7"},
    ]
    assert body == {"model": "tiny", "temperature": 0, "logprobs": True}
    assert KEY.encode() not in pickle.dumps(model)


@pytest.mark.parametrize("placeholder", ["{question}", "{{ question }}"])
def test_a_prompt_with_a_placeholder_is_the_only_message(server, model, placeholder):
    replace(model, prompt=f'Reply as {{"answer": 1}}: {placeholder}')(r"\1 and 2")
    content = r'Reply as {"answer": 1}: \1 and 2'
    assert server.requests[0].body["messages"] == [{"role": "user", "content": content}]


@pytest.mark.parametrize("ending", ["/", "/chat/completions", "?api-version=1"])
def test_the_usual_ways_to_write_the_address_all_work(server, ending, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))  # it would answer 404
    monkeypatch.setenv("no_proxy", "")
    assert ChatModel("tiny", server.url + ending)("echo 3").answer == "3"
    assert server.requests[0].path.endswith(ending.rstrip("/"))


def test_confidence_is_the_probability_of_the_answers_own_tokens(server, model):
    tokens = [("So", -2.0), (" 1,250.", -1.0), ("\nAnswer:", -3.0), (" 1,", -0.1), ("250", -0.2)]
    server.script = [completion(choice("".join(text for text, _ in tokens), tokens=tokens))]
    attempt = model("How many?")
    assert (attempt.answer, attempt.confidence) == ("1250", pytest.approx(math.exp(-0.3)))
    assert attempt.signals["mean_logprob"] == pytest.approx(-6.3 / 5)
    assert attempt.cost["tokens"] == 25 and 0 < attempt.cost["seconds"] < 60


@pytest.mark.parametrize(
    ("tokens", "confidence"),
    [
        (None, None),
        ([("token_id:5", -1), ("token_id:6", -3)], math.exp(-2)),
        ([("7", None)], 0),
        ([("7", -math.inf)], 0),
        ([("7", 1e-7)], 1),
    ],
)
def test_odd_log_probabilities_still_give_an_answer(server, model, tokens, confidence):
    server.script = [completion(choice("7", tokens=tokens))]
    attempt = model("How many?")
    assert (attempt.answer, attempt.confidence) == ("7", pytest.approx(confidence))


@pytest.mark.parametrize("at_once", [5, 2, 1])
def test_samples_vote_however_many_the_server_gives_at_once(server, model, at_once):
    texts = ["Answer: 8", "Answer: $7.00", "Hmm.", "I don't know.", "The answer is 7", "Answer: 8"]
    server.script = [completion(*texts[at : at + at_once]) for at in range(0, 5, at_once)]
    attempt = replace(model, samples=5)("How many?")
    assert (attempt.answer, attempt.confidence, attempt.output) == ("7", 0.4, "Answer: $7.00")
    assert (attempt.signals["agreement"], attempt.signals["distinct_answers"]) == (0.4, 3)
    assert attempt.cost["tokens"] == {5: 45, 2: 90, 1: 125}[at_once]
    assert server.requests[0].body["n"] == 5 and server.requests[0].body["temperature"] > 0


def test_a_lane_reads_each_reply_by_its_cases_kind(server, model):
    said = {
        "Good film?": ["Answer: Positive", "positive", "negative"],
        "Pick.\nA. red\nB. blue": ["The answer is (B).", "Answer: B", "Answer: A"],
        "Which city?": ["Answer: Oslo", "Answer: the Hague", "Answer: Hague."],
        "Who knows?": ["I don't know.", "I don't know.", "Answer: 3"],
    }
    server.reply = lambda request: completion(*said[request.question])
    film, pick, city, unknown = said
    cases = [
        Case(film, "positive", kind="label"),
        Case(pick, "B", kind="label"),
        Case(city, "The Hague", kind="text"),
        Case(unknown, degenerate=True),
    ]
    report = run_lane(cases, config={"composer": replace(model, samples=3)})
    assert [row["outcome"] for row in report.case_details] == [*["correct"] * 3, "refused"]
    assert report.cost["tokens"] == 4 * 35


@pytest.mark.parametrize(
    ("reply", "outcome", "stage"),
    [
        (completion(choice(None, refusal="I can't help with that.")), "refused", "model"),
        (completion(choice("Answer: 0", finish_reason="content_filter")), "refused", "model"),
        (error(400, "The response was filtered.", code="content_filter"), "refused", "model"),
        (completion(choice("First we take 0", finish_reason="length")), "wrong", "answer"),
        (completion(choice("First we take 0", finish_reason="MAX_TOKENS")), "wrong", "answer"),
        (completion(choice("That leaves 0", finish_reason="eos_token")), "correct", None),
        (completion(choice("That leaves 0", finish_reason=None)), "correct", None),
        (completion(choice(None)), "wrong", "answer"),
        (error(400, "Too long, n is 1.", code="context_length_exceeded"), "wrong", "model"),
        (error(400, "This input cannot be tokenized."), "wrong", "model"),
        (completion(choice([{"type": "text", "text": "Answer: 0"}])), "correct", None),
    ],
)
def test_what_is_about_one_question_is_recorded_for_it(server, model, reply, outcome, stage):
    server.script = [reply]
    first, second = run_lane(rows("echo", "echo"), config={"composer": model}).case_details
    assert (first["outcome"], first["stage"], second["outcome"]) == (outcome, stage, "correct")


@pytest.mark.parametrize(
    "fault",
    [
        error(500),
        error(429),
        HANG_UP,
        Response(200, b"<html>Please sign in</html>"),
        Response(200, {"choices": []}),
        *(
            completion(choice("Answer: 9", finish_reason=reason))
            for reason in ("error", "abort", "insufficient_system_resource", "preempted")
        ),
    ],
)
def test_a_passing_fault_is_tried_again_and_a_lasting_one_is_an_outage(server, model, fault):
    server.script = [fault]
    with pytest.raises(Unavailable, match="is unavailable"):
        replace(model, retries=0)("echo 4")
    server.script = [fault]
    assert model("echo 4").answer == "4" and len(server.requests) == 3


@pytest.mark.parametrize(
    ("fault", "message", "requests"),
    [
        (error(401, f"Incorrect API key provided: {KEY[:9]}***"), "refuses the key", 1),
        (error(403, f"{KEY} has no access"), r"\[key\] has no access", 1),
        (error(404, "No such model.", code="model_not_found"), "check the model's name", 1),
        (error(429, "No credit.", code="insufficient_quota"), "insufficient_quota", 1),
        (error(429, retry_after=3600), "a wait of 3600 s", 1),
        (Response(307, b"", (("Location", "/v2"),)), "HTTP 307", 1),
        (error(400, "Your balance is too low."), "takes no question: .*balance", 2),
    ],
)
def test_a_fault_that_no_retry_mends_is_an_outage_at_once(
    server, model, monkeypatch, fault, message, requests
):
    monkeypatch.setenv("CUE_LEDGER_API_KEY", KEY)
    server.reply = lambda request: fault
    with pytest.raises(Unavailable, match=message) as raised:
        model("echo 4")
    assert KEY[:9] not in str(raised.value) and len(server.requests) == requests


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_back_every_thread(server, model, as_date):
    until = math.ceil(time.time()) + 2 if as_date else time.time() + 1.2
    server.script = [error(429, retry_after=formatdate(until, usegmt=True) if as_date else 1.2)]
    first = threading.Thread(target=model, args=["echo 1"])
    first.start()
    first.join(0.6)
    assert model("echo 2").answer == "2"
    first.join()
    assert [each.at >= until - 0.01 for each in server.requests[1:]] == [True, True]


def test_fields_that_the_server_does_not_support_are_given_up_once(server, model):
    def strict(request):
        for name in ("n", "logprobs", "temperature"):
            if name in request.body:
                return error(400, "Unsupported parameter.", param=name)
        if "max_tokens" in request.body:
            return error(400, "Use 'max_completion_tokens' instead.", param="max_tokens")
        return echo(request)

    server.reply = strict
    model = replace(model, samples=2, settings={"max_tokens": 9})
    assert [model(f"echo {n}").confidence for n in range(2)] == [1, 1]
    assert len(server.requests) == 4 + 4 and server.requests[-1].body["max_completion_tokens"] == 9
    with pytest.raises(Unavailable, match="temperature"):  # what the user set is never dropped
        replace(model, settings={"temperature": 0.3})("echo 1")


def test_a_label_is_whole_though_it_used_up_the_tokens(server, model):
    server.script = [completion(choice("Yes", finish_reason="length", tokens=[("Yes", -0.5)]))]
    attempt = model("Is it?", kind="label", labels=["yes", "no"])
    assert (attempt.answer, attempt.confidence) == ("yes", pytest.approx(math.exp(-0.5)))


def test_an_error_that_merely_quotes_the_request_costs_no_field(server, model):
    server.reply = lambda r: error(422, str(r.body)) if "bad" in r.question else echo(r)
    assert model("bad 1").failed and model("good 2").answer == "2"
    assert server.requests[-1].body["logprobs"] and server.requests[-1].body["temperature"] == 0


def test_a_time_out_is_wrong_only_while_the_server_answers_others(server, model):
    released = threading.Event()

    def slow(request):
        return released.wait(30) and HANG_UP

    server.reply = lambda request: slow(request) if "slow" in request.question else echo(request)
    server.script = [error(429, retry_after=0.7)]  # longer than the limit, and no time-out
    config = {"composer": model, "timeout": 0.5}
    details = run_lane(rows("echo", "slow"), config=config).case_details
    assert [row["reason"] for row in details] == ["", "timeout: no answer within 0.5 s"]
    server.reply = slow
    with pytest.raises(Unavailable, match="takes no question"):
        run_lane(rows("echo"), config=config)
    released.set()


def test_the_version_covers_the_model_the_prompt_and_the_settings(model):
    changes = [{}, {"name": "big"}, {"prompt": "Be brief."}, {"samples": 3}]
    changes += [{"settings": {"temperature": 1}}, {"settings": {"stop": ["\n"]}}]
    assert len({replace(model, **each).version for each in changes}) == len(changes)
    same = {"base_url": "http://localhost/v1", "timeout": 9, "settings": {"temperature": 0.0}}
    assert replace(model, **same).version == model.version


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": ""}, "model"),
        ({"base_url": "localhost:8080"}, "base URL"),
        ({"base_url": "http://me:hunter2@localhost:port"}, "base URL"),
        ({"samples": 0}, "samples must be"),
        ({"prompt": " "}, "prompt is empty"),
        ({"settings": {"stream": True}}, "cannot hold stream"),
        ({"settings": {"temperature": math.nan}}, "JSON values"),
        ({"retries": -1}, "retries must be"),
    ],
)
def test_a_bad_argument_says_what_is_wrong(model, change, message):
    with pytest.raises(InvalidInput, match=message) as raised:
        replace(model, **change)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("working", "unused", "wrong_steps"),
    [
        ("3 * $1,200 = <<3*1200=3600>>3,600\n3600 x 0.25 = 900", 0, 0),
        ("He has 3 at 1200 and 25% off.\n3 × 1200 = 3500", 1, 1),
        ("1200 + 25 * 3 = 1275, and 25 / 3 = 8.33", 0, 0),
        ("1200 + 25 * 3 = 1200 + 75 = 1275", 0, 0),
        ("(1200 + 25) * 3 - 5 = 3670", 0, 0),
        ("3 / 0 = 1", 2, 1),
        ("900", 3, 0),
    ],
)
def test_the_working_is_checked_against_the_question(working, unused, wrong_steps):
    signals = check_working("Ola buys 3 bikes at $1,200, with 25% off. Saving?", working, "900")
    assert (signals["unused_numbers"], signals["wrong_steps"]) == (unused, wrong_steps)


def test_a_result_that_leads_nowhere_and_an_odd_answer_are_noted():
    question = "Ola has four bags of 6.5 kg, and sells half. How much is left?"
    assert check_working(question, "4 * 6.5 = 26. Answer: 6.5", "6.5") == {
        "unused_numbers": 1,
        "unused_results": 1,
        "wrong_steps": 0,
        "answer_in_question": True,
        "answer_is_count": False,
    }

"""A server on loopback that follows the chat completions API's documented replies and errors."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HANG_UP = object()


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict
    at: float

    @property
    def question(self):
        return self.body["messages"][-1]["content"]


class Response(NamedTuple):
    status: int
    body: object
    headers: tuple = ()


def choice(text, *, finish_reason="stop", tokens=None, refusal=None):
    """`tokens` are pairs of a text and its log-probability."""
    content = [
        {"token": t, "logprob": p, "bytes": None, "top_logprobs": []} for t, p in tokens or ()
    ]
    return {
        "index": 0,
        "message": {"role": "assistant", "content": text, "refusal": refusal},
        "logprobs": {"content": content, "refusal": None} if tokens else None,
        "finish_reason": finish_reason,
    }


def completion(*choices):
    choices = [choice(each) if isinstance(each, str) else each for each in choices]
    usage = {"prompt_tokens": 20, "completion_tokens": 5 * len(choices)}
    usage["total_tokens"] = sum(usage.values())
    body = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "m"}
    return Response(200, body | {"choices": choices, "usage": usage})


def error(status, message="It failed.", *, code=None, param=None, retry_after=None):
    body = {"message": message, "type": "invalid_request_error", "param": param, "code": code}
    headers = [] if retry_after is None else [("Retry-After", str(retry_after))]
    return Response(status, {"error": body}, tuple(headers))


def echo(request):
    """Right for the rows of `unruly.rows`."""
    return completion(f"The answer is {request.question.split()[-1]}.")


class ChatServer(ThreadingHTTPServer):
    """It gives the replies in `script` first, and then what `reply(request)` gives."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.script, self.reply = [], [], echo
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        pass  # a client that has timed out hangs up


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, dict(self.headers), body, time.time())
        self.server.requests.append(request)
        if self.path.partition("?")[0] != "/v1/chat/completions":
            reply = error(404, "Invalid URL")
        else:
            reply = self.server.script.pop(0) if self.server.script else self.server.reply(request)
        if reply is HANG_UP:
            return
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in (*reply.headers, ("Content-Length", len(content))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass

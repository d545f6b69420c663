"""The composer: what it asks, and what makes one version of it."""

import json
import re
import time
from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cached_property
from typing import Any, final

from ledger import Attempt, InvalidInput, Unavailable
from ledger.inner import Kind, check_kind, check_name, check_text, digest
from ledger_runners.composers.endpoint.replies import Replies
from ledger_runners.composers.endpoint.server import Completion, Rejected, Server, check_url

DEFAULT_PROMPT = (
    'Answer the question. End with a line that starts with "Answer:" and holds the answer alone: '
    "a number, the letter of an option, a label or a few words. "
    'If the question cannot be answered, reply "I don\'t know."'
)
_SAMPLING_TEMPERATURE = 0.7
_MOST_SAMPLES = 128
_PLACEHOLDER = re.compile(r"\{\{ *question *\}\}|\{question\}")
_OUR_FIELDS = {"model", "messages", "n", "stream"}
_SIMPLE_QUESTION = "What is 1 + 1?"


@final
@dataclass(frozen=True)
class ChatModel:
    """A model behind an OpenAI-compatible server, as a composer.

    The key is read from CUE_LEDGER_API_KEY, or else OPENAI_API_KEY, for each request. An instance
    can be shared between threads, and pickled.

        model = ChatModel("my-model", "http://127.0.0.1:8080/v1", samples=5)
        report = run_lane("cases.csv", config={"composer": model})

    Args:
        name: The model's name on the server. Runs are recorded under it.
        base_url: The address that `/chat/completions` follows, such as `http://HOST/v1`.
        prompt: With `{question}` in it, the user's message. Without, the system message.
        samples: How many replies to ask for. With several, the commonest answer is given.
        settings: More fields for each request, such as `temperature` or `max_tokens`. The
            temperature is by default 0 for one sample and 0.7 for several. None leaves a field out.
        timeout: The seconds to wait for one reply.
        retries: How often to repeat a request that met a passing fault.

    Raises:
        InvalidInput: An argument is not valid.
    """

    name: str
    base_url: str = field(repr=False)  # it may hold a password
    _: KW_ONLY
    prompt: str = DEFAULT_PROMPT
    samples: int = 1
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)
    timeout: float = 300
    retries: int = 5

    def __post_init__(self) -> None:
        check_name("model", self.name)
        check_url(self.base_url)
        check_text("prompt", self.prompt)
        if not (self.prompt and self.prompt.strip()):
            raise InvalidInput("the prompt is empty")
        if type(self.samples) is not int or not 1 <= self.samples <= _MOST_SAMPLES:
            raise InvalidInput(f"samples must be from 1 to {_MOST_SAMPLES}, not {self.samples!r}")
        if type(self.retries) is not int or self.retries < 0:
            raise InvalidInput(f"retries must be 0 or more, not {self.retries!r}")
        if not (isinstance(self.timeout, int | float) and 0 < self.timeout < 10**7):
            raise InvalidInput(f"timeout must be seconds, above 0, not {self.timeout!r}")
        object.__setattr__(self, "settings", _checked_settings(self.settings))

    @property
    def version(self) -> str:
        """A digest of the name, prompt, samples and settings. The address does not count."""
        prompt = self.prompt.replace("\r\n", "\n")
        parts = [self.name, prompt, self.samples, self._defaults() | dict(self.settings)]
        return digest(json.dumps(parts, sort_keys=True))[:12]

    def __call__(
        self, question: str, *, kind: Kind | None = None, labels: Collection[str] = ()
    ) -> Attempt:
        """Put a question to the model, and read its answer.

        Args:
            question: The question's text.
            kind: The kind of answer to read. By default, a letter if the question lists options,
                and otherwise a number. A lane uses each case's kind.
            labels: The labels that exist, so that one can be picked out of a sentence.

        Returns:
            The Attempt, with its confidence, signals and cost. It has `failed` set if the reply
            is unreadable, or if the server would take other questions but not this one.

        Raises:
            Unavailable: The server cannot be reached, or takes no question at all.
            InvalidInput: There is no such kind.
        """
        if kind is not None:
            check_kind(kind)
        return self.ask(question).read(question, kind, labels, None)

    def ask(self, question: str) -> Replies:
        """The model's replies with no answer read yet, for a lane. Raises Unavailable."""
        completions: list[Completion] = []
        started = time.monotonic()
        try:
            # Some servers give one choice however many are asked for.
            while missing := self.samples - sum(len(each.choices) for each in completions):
                completions.append(self._complete(question, missing))
        except Rejected as rejection:
            cost = {"seconds": round(time.monotonic() - started, 4)}
            failed = not rejection.is_refusal
            reason = str(rejection)
            return Replies.without_text(
                Attempt(stage=rejection.stage, reason=reason, failed=failed, cost=cost)
            )
        return Replies.of(completions)

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def _server(self) -> Server:
        return Server(self.base_url, self.timeout, self.retries)

    def _complete(self, question: str, count: int) -> Completion:
        """A rejection is the question's fault only if the server then answers another."""
        server = self._server
        request, wishes = self._request(question), self._defaults() | {"n": count}
        try:
            return server.complete(request, wishes)
        except Rejected as rejection:
            if rejection.is_about_question:
                raise
            try:
                server.complete(server.last_answered or self._request(_SIMPLE_QUESTION), wishes)
            except Rejected:
                raise Unavailable(f"{server.name} takes no question: {rejection}") from None
            if rejection.stage != "timeout":
                raise
        return server.complete(request, wishes)  # the server may have stalled, and recovered

    def _request(self, question: str) -> dict[str, Any]:
        text, placeholders = _PLACEHOLDER.subn(lambda _: question, self.prompt)
        if placeholders:
            messages = [{"role": "user", "content": text}]
        else:
            messages = [{"role": "system", "content": text}, {"role": "user", "content": question}]
        return {"model": self.name, "messages": messages, **self.settings}

    def _defaults(self) -> dict[str, Any]:
        return {"temperature": _SAMPLING_TEMPERATURE if self.samples > 1 else 0, "logprobs": True}


def _checked_settings(settings: object) -> dict[str, Any]:
    """A copy, so that the version cannot change later. 0.0 becomes 0, to give one version."""
    if not isinstance(settings, Mapping):
        raise InvalidInput(f"settings must be a mapping, not {type(settings).__name__}")
    if taken := sorted(_OUR_FIELDS.intersection(settings)):
        raise InvalidInput(f"settings cannot hold {', '.join(taken)}, which the composer sets")
    try:
        text = json.dumps(dict(settings), allow_nan=False)
    except (TypeError, ValueError) as error:
        raise InvalidInput(f"settings must be JSON values: {error}") from None
    return dict(json.loads(text, parse_float=_whole_if_possible))


def _whole_if_possible(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number

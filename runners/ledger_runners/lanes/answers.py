"""From whatever a composer returned to the attempt that is stored.

It takes two steps. `as_reply` runs where the composer does, and leaves text unread. `read_reply`
runs where the suite is, because reading text takes the suite's labels, which come from its golds.
"""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, Protocol, TypeAlias

import msgspec
from msgspec.structs import replace

from ledger import Attempt, Pattern, Reading, StoredAttempt
from ledger.inner import KINDS, Kind, store_attempt

Refusal: TypeAlias = re.Pattern[str] | None

_LONGEST_REASON = 1000
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class Unread(Protocol):
    """Text in which the answer has yet to be found."""

    def read(
        self, question: str, kind: Kind, labels: Collection[str], refusal: Refusal
    ) -> Attempt: ...


Reply: TypeAlias = StoredAttempt | Unread


class _Text(NamedTuple):
    """A composer's text, and the rest of the Attempt that it came in, if it came in one."""

    text: str
    rest: StoredAttempt | None = None

    def read(self, question: str, kind: Kind, labels: Collection[str], refusal: Refusal) -> Attempt:
        from ledger_runners.formats.extraction import extract_answer  # workers never need it

        if self.text in labels and not refusal:
            return Attempt(self.text)
        found = extract_answer(
            self.text, question=question, kind=kind, labels=labels, refusal=refusal
        )
        if self.rest is None:
            return Attempt(self.text) if found.answer == self.text.strip() else found.attempt()
        own = msgspec.structs.asdict(as_attempt(self.rest))
        del own["failed"]  # that is for the text to decide
        return found.attempt(**{name: value for name, value in own.items() if value is not None})


def as_stored(result: Any, kind: Kind = "number", question: str | None = None) -> StoredAttempt:
    """Both steps at once, for a composer that is called outside any suite."""
    return read_reply(as_reply(result, kind), question or "", kind)


def as_reply(result: Any, kind: Kind) -> Reply:
    """A label or text in an Attempt is the answer as it stands. Other text is left to be read."""
    stored = _stored(result, kind)
    if isinstance(result, str) and (kind != "number" or stored.failed):
        return _Text(str.__str__(result))
    is_attempt_with_text = isinstance(result, Attempt) and isinstance(result.answer, str)
    if is_attempt_with_text and kind == "number" and stored.failed and not result.failed:
        rest = _stored(replace(result, answer=None), kind)
        return rest if rest.failed else _Text(str.__str__(result.answer), rest)
    return stored


def read_reply(
    reply: Reply, question: str, kind: Kind, labels: Collection[str] = (), refusal: Refusal = None
) -> StoredAttempt:
    """Text is read as `import` reads it. `refusal` is a pattern for text that declines."""
    if isinstance(reply, StoredAttempt):
        return reply
    attempt = reply.read(question, kind, labels if kind == "label" else (), refusal)
    return store_attempt(attempt, kind)


def with_letters(attempt: StoredAttempt, question: str, labels: Collection[str]) -> StoredAttempt:
    """Where the golds are letters, an option's own text or number stands for its letter."""
    if attempt.answer is None or attempt.answer in labels:
        return attempt
    from ledger_runners.formats.extraction.choices import ChoiceReader, options_in

    options = options_in(question)
    if not any(letter in labels for letter in options):
        return attempt
    reader = ChoiceReader(options)

    def letter(value: str) -> str:
        return value if value.upper() in options else reader.letter_of(value) or value

    readings = tuple(replace(each, value=letter(each.value)) for each in attempt.readings)
    return replace(attempt, answer=letter(attempt.answer), readings=readings)


def refusal_if_marked(attempt: StoredAttempt, marks: Collection[str]) -> StoredAttempt:
    """An answer that means "no answer", such as a classifier's `oos`, becomes a refusal."""
    said = attempt.output if attempt.stage == "answer" else attempt.answer
    is_same = KINDS["label"].equal
    if said is None or not any(is_same(said.rstrip(". \n"), mark) for mark in marks):
        return attempt
    reason = f"it answered {said.strip() or 'nothing'}, which means no answer"
    return replace(
        attempt, answer=None, readings=(), unit=None, failed=False, stage="model", reason=reason
    )


def as_attempt(stored: StoredAttempt) -> Attempt:
    """The Attempt that would be stored as this one, with its numbers as text."""
    readings = [
        Reading(each.value, [Pattern(*p) for p in each.patterns], each.context, each.unit)
        for each in stored.readings
    ]
    fields = msgspec.structs.asdict(stored)
    fields["readings"] = readings
    return Attempt(**fields)


def failure(stage: str, reason: str) -> StoredAttempt:
    """A wrong that is also an error, and blames no cue."""
    return StoredAttempt(None, stage=stage, reason=reason, failed=True)


def message_of(error: BaseException) -> str:
    """Of bounded length, and without the memory addresses that differ between processes."""
    try:
        return _ADDRESS.sub("", str(error))[:_LONGEST_REASON]
    except Exception:
        return ""


def _stored(result: Any, kind: Kind) -> StoredAttempt:
    """In plain types only: a subclass of str could be neither stored nor sent between processes."""
    try:
        stored = store_attempt(result, kind)
        if not isinstance(result, Attempt):
            return stored  # parsing has made the answer plain, and there is nothing else
        return msgspec.convert(msgspec.to_builtins(stored, enc_hook=str), StoredAttempt)
    except Exception as error:
        return failure("answer", f"the {type(result).__name__} cannot be read: {message_of(error)}")

"""The extractor's entry point."""

import re
from collections.abc import Collection
from dataclasses import replace

from ledger import InvalidInput
from ledger_runners.formats.extraction.choices import ChoiceReader, options_in
from ledger_runners.formats.extraction.labels import LabelReader, TextReader
from ledger_runners.formats.extraction.numbers import NumberReader
from ledger_runners.formats.extraction.reply import MAX_PLACE_CHARS, Unreadable, reply_in
from ledger_runners.formats.extraction.result import Extraction
from ledger_runners.formats.extraction.rules import RULES, Reader, Reply

_DECLINES = re.compile(
    r"\bI(?: (?:really |honestly )?(?:do not|don['’]t) (?:know|have enough)"
    r"|(?: cannot| can['’]t| won['’]t|(?: am|['’]m) (?:unable|not able) to)"
    r" (?:answer|tell|say|help|assist|determine|solve|provide)"
    r"|(?: am|['’]m) (?:not sure|unsure)| (?:must )?(?:refuse|decline|abstain))\b"
    r"|\b(?:cannot|can['’]t) be (?:determined|answered)|\b(?:not enough|insufficient) information"
    r"|\A\W*(?:refuse|abstain|unanswerable)\W*\Z",
    re.IGNORECASE,
)


def extract_answer(
    text: str,
    *,
    question: str | None = None,
    kind: str | None = "number",
    labels: Collection[str] = (),
    refusal: re.Pattern[str] | bool | None = True,
    cut_off: bool = False,
) -> Extraction:
    """Read the final answer out of a model's text.

        >>> found = extract_answer("So she reads **45 pages** in 3 days.")
        >>> found.answer, found.unit, found.rule
        ('45', 'pages', 'bold')

    Args:
        text: What the model wrote.
        question: What it was asked. This tells the answer from numbers that only repeat the
            question. Lines `A. ...`, `B. ...` are the options of a multiple-choice question.
        kind: `number`, `label` or `text`. A multiple-choice letter is a label. None means a letter
            if the question has options, and otherwise a number.
        labels: The labels in use, so that one can be found inside a sentence.
        refusal: True makes a refusal of a reply that declines and gives no answer. A compiled
            pattern makes a refusal of any text that holds a match. With None or False, nothing is.
        cut_off: The text may have stopped at a limit, so only a marked answer counts.

    Returns:
        The answer and the rule that read it, or a refusal, or the reason that it is unreadable.

    Raises:
        InvalidInput: `text` is not a string, or `kind` is unknown.
    """
    if not isinstance(text, str):
        raise InvalidInput(f"a model's text must be a string, not {type(text).__name__}")
    reader = _reader_for(kind, question or "", text, labels)
    if isinstance(refusal, re.Pattern) and refusal.search(text):
        reason = "the output matches --refusal"
        return Extraction(None, "refusal", refused=True, reason=reason, text=text)
    try:
        reply = Reply(reply_in(text, question or ""), reader, cut_off)
    except Unreadable as error:
        return Extraction(None, "no-reply", reason=str(error), text=text)
    found = _apply_rules(reply)
    if refusal is True and _declines(reply, found, labels):
        found = Extraction(None, "refusal", refused=True, reason="the model declined to answer")
    return replace(found, text=text)


def _reader_for(kind: str | None, question: str, text: str, labels: Collection[str]) -> Reader:
    if kind not in ("number", "label", "text", None):
        raise InvalidInput(f"kind must be number, label or text, not {kind!r}")
    if kind == "text":
        return TextReader()
    options = {} if kind == "number" else options_in(question)
    if kind == "number" or (kind is None and not options):
        return NumberReader(question, text)
    if all(len(label) == 1 and "A" <= label <= "Z" for label in labels) and (options or labels):
        return ChoiceReader(options or dict.fromkeys(labels, ""))
    return LabelReader(labels)


def _apply_rules(reply: Reply) -> Extraction:
    for name, rule in RULES.items():
        try:
            if answer := rule(reply):
                return Extraction(answer.value, name, answer.unit)
        except Unreadable as error:
            return Extraction(None, name, reason=str(error))
    raise AssertionError("the last rule always applies")


def _declines(reply: Reply, found: Extraction, labels: Collection[str]) -> bool:
    """Whether the reply says that it will not answer, and does not answer all the same."""
    ending = reply.text[-MAX_PLACE_CHARS:]
    if found.answer is None:
        return not reply.cut_off and bool(_DECLINES.search(ending))
    # Any words pass for a text, or for a label that is not known to be in use.
    if not isinstance(reply.reader, LabelReader | TextReader) or found.answer in labels:
        return False
    is_marked = found.rule in ("json", "boxed", "marked")
    return bool(_DECLINES.search(found.answer if is_marked else ending))

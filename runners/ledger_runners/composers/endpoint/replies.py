"""From a model's replies to one attempt: the answer, how sure it is, and what it cost."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ledger import Attempt
from ledger.inner import KINDS, Kind, Signal
from ledger_runners.composers.endpoint.server import Choice, Completion
from ledger_runners.composers.endpoint.working import check_working
from ledger_runners.formats.extraction import Extraction, extract_answer
from ledger_runners.formats.likelihood import likelihood, mean_logprob


class _Sample(NamedTuple):
    choice: Choice
    found: Extraction


@dataclass(frozen=True)
class Replies:
    """What a model said to one question. `instead` stands for them if the server gave none."""

    choices: Sequence[Choice]
    cost: dict[str, float]
    instead: Attempt | None = None

    @classmethod
    def of(cls, completions: Sequence[Completion]) -> Self:
        cost: dict[str, float] = {"seconds": round(sum(each.seconds for each in completions), 4)}
        if usages := [each.usage for each in completions if each.usage]:
            cost["tokens"] = sum(
                usage.total_tokens or (usage.prompt_tokens or 0) + (usage.completion_tokens or 0)
                for usage in usages
            )
        return cls([choice for each in completions for choice in each.choices], cost)

    @classmethod
    def without_text(cls, attempt: Attempt) -> Self:
        return cls((), {}, attempt)

    def read(
        self,
        question: str,
        kind: Kind | None,
        labels: Collection[str],
        refusal: re.Pattern[str] | None,
    ) -> Attempt:
        """The commonest answer, or the first of several that are as common. A refusal votes too."""
        if self.instead:
            return self.instead
        samples = [
            _Sample(choice, _extract(choice, question, kind, labels, refusal))
            for choice in self.choices
        ]
        readable = [each for each in samples if each.found.refused or each.found.answer is not None]
        votes = Counter(_ballot(each.found, kind) for each in readable)
        choice, found = max(readable or samples, key=lambda each: votes[_ballot(each.found, kind)])
        signals: dict[str, Signal] = {"reply_length": len(choice.text)}
        confidence = None
        if choice.logprobs and choice.logprobs.content:
            logprobs = [(each.token, each.logprob) for each in choice.logprobs.content]
            signals["mean_logprob"] = mean_logprob(logprobs)
            confidence = likelihood(logprobs, found.answer) if found.answer else None
        if len(samples) > 1:
            agreement = votes[_ballot(found, kind)] / len(samples)
            signals |= {"agreement": agreement, "distinct_answers": len(votes)}
            confidence = agreement if found.answer else None
        if found.answer and kind in ("number", None) and found.answer[-1].isdigit():
            signals |= check_working(question, choice.text, found.answer)
        return found.attempt(confidence=confidence, signals=signals, cost=self.cost)


def _extract(
    choice: Choice,
    question: str,
    kind: Kind | None,
    labels: Collection[str],
    refusal: re.Pattern[str] | None,
) -> Extraction:
    if choice.message.refusal or choice.ending == "filtered":
        reason = "the model declined" if choice.message.refusal else "a content filter stopped it"
        text = choice.message.refusal or choice.text
        return Extraction(None, "refusal", refused=True, reason=reason, text=text)
    # A classifier is often given one token, so a reply that is just a label is whole.
    bare = choice.text.strip(" \n().")
    is_label = kind == "label" and (len(bare) == 1 or bare.lower() in map(str.lower, labels))
    return extract_answer(
        choice.text,
        question=question,
        kind=kind,
        labels=labels,
        refusal=refusal or True,
        cut_off=choice.ending == "cut_off" and not is_label,
    )


def _ballot(found: Extraction, kind: Kind | None) -> str | None:
    """Equal for two ways to write one answer."""
    return found.answer and KINDS[kind or "number"].normal(found.answer)

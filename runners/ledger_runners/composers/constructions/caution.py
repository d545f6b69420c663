"""Doubts that are bearable alone, in a short problem, and not together or in a long one.

With two numbers there are few ways to go wrong. Each further number multiplies them, so it leaves
less room for words that were matched loosely or carried along unread.
"""

from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Story

_SKIPS = frozenset(["skipped-quantity", "unrelated-quantity"])
_DOUBT_WEIGHT = 2
_ROOM = {3: 3}  # for doubts and clutter, by the count of numbers
_PLAIN_WORDS = (12, 8)  # tokens for each number that a plain text of three, or more, may take
_ROOM_IN_SHORT, _ROOM_IN_LONG = 7, 1


def check(story: Story, steps: int, used: int) -> None:
    marks = story.question.marks
    loose = story.doubts - _SKIPS
    is_skipping = bool(story.doubts & _SKIPS)
    if not steps:
        if loose - {"implied-reference"} or story.clutter > 1:
            raise Refusal("the answer would be a bare look-up in a text with doubts")
        is_summing = "total" in marks and "skipped-quantity" in story.doubts
        if is_summing or marks & {"can", "would", "need", "wish", "to-do"}:
            raise Refusal("the question calls for working, and none was found")
    is_additive = story.constructions <= {"change", "combine", "compare", "goal", "time-scope"}
    size = used if is_additive and steps else len(story.numbers)
    room = _ROOM_IN_SHORT if size < 3 else _ROOM.get(size, _ROOM_IN_LONG)
    load = story.clutter + _DOUBT_WEIGHT * len(loose - {"generic-rate"})
    load += is_skipping * (1 + bool(loose)) + ("generic-rate" in loose)
    if size >= 3:
        load += min(
            max(story.length // len(story.numbers) - _PLAIN_WORDS[size > 3], 0) // 2, _DOUBT_WEIGHT
        )
    if load > room or "generic-subject" in loose:
        raise Refusal("too much of the text was matched loosely or left unread")

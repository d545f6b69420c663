"""Several quantities in one clause: where each begins, and which words they share."""

from itertools import pairwise

from ledger_runners.composers.language.clauses import AND
from ledger_runners.composers.language.lexicon import is_plural
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, is_hard
from ledger_runners.composers.story.frames import is_time


def is_recipient(noun: Noun, following: list[Phrase]) -> bool:
    """The friends of "gave 3 friends 2 pens each"."""
    second = following[0] if following else None
    if not isinstance(second, Noun) or second.prep or not second.number or is_time(second):
        return False
    return not noun.asked and second.words[-1:] != ["times"]


def segments_of(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Cut at each "and" that brings a new quantity."""
    if AND not in phrases:
        return [phrases]
    parts: list[list[Phrase]] = [[]]
    for phrase in phrases:
        if phrase is AND:
            parts.append([])
        else:
            parts[-1].append(phrase)
    segments = parts[:1]
    for part in parts[1:]:
        nouns = [phrase for phrase in part if isinstance(phrase, Noun)]
        first = nouns[0] if nouns else Noun()
        is_new = first.is_quantity or first.is_rest or first.det in ("a", "some", "another")
        is_rated = any(isinstance(p, Noun) and p.number and p.prep for p in segments[-1])
        continues = part and (first.prep in ("with", "at", "for") and not is_rated)
        if any(noun.is_quantity for noun in nouns) and not is_new:
            if first.is_name and not first.prep:
                raise Refusal("a clause has lost its verb")
            is_new = not (first.det == "each" and not first.prep)
        if is_new and not continues:
            segments.append(part)
        else:
            segments[-1] += [AND, *part]
    return segments


def share_trailing(segments: list[list[Fact]], opening_tags: int) -> None:
    """In "3 hens and 4 ducks in each pen", the words at the end cover both."""
    if len(segments) < 2:
        return
    for earlier, later in pairwise(segments):
        if len(earlier) == len(later) == 1:
            _share_leading(earlier[0], later[0], opening_tags)
    last = next((fact for fact in segments[-1] if fact.role == "object"), None)
    if last is None:
        return
    for segment in reversed(segments[:-1]):
        for fact in segment:
            slots = {tag.slot for tag in fact.tags} | {other.prep for other in segment}
            is_bare = len(segment) == 1 and len(fact.tags) <= len(last.tags)
            is_bare |= (
                fact.prep == "with" and last.per is not None and last.per.counts(segment[0].item)
            )
            shared = [tag for tag in last.tags if tag.slot not in slots and tag.slot != "extent"]
            if len(fact.tags) > opening_tags:
                shared = [tag for tag in shared if tag.slot == "date"]
            fact.tags += shared
            fact.marks |= last.marks & {"left", "now", "total", "start", "end"}
            fact.to, fact.source = fact.to or last.to, fact.source or last.source
            fact.place = fact.place or last.place
            is_alike = not last.item.head or fact.item == last.item
            if last.per and last.per.family and is_alike and not fact.per and is_hard(fact):
                raise Refusal("cannot tell how far 'each' reaches")
            differs = fact.item != last.item and last.per and fact.item.head != last.per.head
            if differs and is_bare and not fact.per and "static" not in last.marks:
                fact.per, fact.per_size = last.per, last.per_size
                fact.marks.add("shared-per")
                fact.siblings = last.siblings


def is_label(before: Phrase, noun: Noun) -> bool:
    """The 5 of "delivers parcel 5" or "on level 5"."""
    if not isinstance(before, Noun) or not before.words or noun.words or noun.prep or noun.of:
        return False
    is_bare = not (before.det or before.owner or before.is_name or before.is_quantity)
    return is_bare and bool(noun.number) and not is_time(before) and not is_plural(before.words[-1])


def _share_leading(earlier: Fact, later: Fact, opening_tags: int) -> None:
    """In "$5 in her bank in May and $8 in June", only the time changes."""
    own = {tag.slot for tag in later.tags[opening_tags:]}
    if own and own <= {"date", "hour"} and own <= {tag.slot for tag in earlier.tags}:
        later.tags += [tag for tag in earlier.tags[opening_tags:] if tag.slot in ("in", "to")]
        later.place, later.to = later.place or earlier.place, later.to or earlier.to

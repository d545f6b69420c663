"""Frames to facts: each quantity with its holder, its qualifiers and what it is a rate of."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import unknown
from ledger_runners.composers.language.frames import Frame, Mood
from ledger_runners.composers.language.lexicon import WORDS, Act, act_of
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import nouns_in
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATES,
    NOTHING,
    THEY,
    Fact,
    Form,
    Mark,
    Role,
    Slot,
    Standing,
)
from ledger_runners.composers.story.qualifiers import marks_of
from ledger_runners.composers.story.quantities import Quantities
from ledger_runners.composers.story.referents import Referents, item_of
from ledger_runners.composers.story.segments import (
    Rate,
    Segment,
    as_rate,
    share_qualifiers,
    split_list,
)


class Statements:
    """Reads sentences in order. Each clause gives its facts, or one of form NONE if it has none."""

    def __init__(self, referents: Referents) -> None:
        self.referents = referents
        self.quantities = Quantities(referents)
        self.facts: list[Fact] = []
        self.asked: list[Noun] = []
        self.openers: set[int] = set()  # the clauses that open a sentence
        self._clauses = 0

    def read(self, frames: list[Frame]) -> None:
        """Add the facts of one sentence."""
        previous, antecedent, start = None, None, len(self.facts)
        self.referents.is_asking = False
        self.openers.add(self._clauses + 1)
        for frame in _with_borrowed_subject(frames):
            base = self._read_frame(frame, previous, antecedent)
            nouns = nouns_in([*frame.front, *frame.subjects, *frame.rest])
            self.asked += [noun for noun in nouns if noun.asked]
            antecedent = nouns[-1] if nouns else None
            if previous is None or frame.lead not in WORDS["relative"]:
                previous = base
        if frames and any(noun.det == "each" for noun in nouns_in(frames[0].front)):
            _check_all_rated(self.facts[start:])

    def _read_frame(self, frame: Frame, previous: Fact | None, antecedent: Noun | None) -> Fact:
        self._clauses += 1
        self.referents.is_asking |= frame.is_question
        base = _with_time(_base(frame, self._clauses, self.referents.is_asking), frame, previous)
        if _restates(frame) and self.facts:
            frame, base = _as_restating(frame, base, self.facts[-1])
        base, facts = self._read_clause(
            frame, self._with_subject(frame, base, previous, antecedent)
        )
        self._add(facts)
        return base

    def _add(self, facts: list[Fact]) -> None:
        """In "5 pupils swam and 3 pupils ran in the morning", the time covers both."""
        first, second = self.facts[-1] if self.facts else facts[0], facts[0]
        is_pair = first.role is second.role is Role.SUBJECT and second.has(Mark.JOINED)
        if is_pair and first.verb != second.verb and not first.tags and not second.has(Mark.THEN):
            self.facts[-1] = first.but(tags=tuple(tag for tag in second.tags if tag.slot in DATES))
        self.facts += facts

    def _with_subject(
        self, frame: Frame, base: Fact, previous: Fact | None, antecedent: Noun | None
    ) -> Fact:
        plain = [self._as_article(noun, frame) for noun in frame.subjects]
        plain = [noun for noun in plain if not _is_counted(noun, frame) and noun.det != "each"]
        if plain and len(plain) < len(frame.subjects):
            raise Refusal("a counted subject is listed with another")
        if plain:
            return self._with_named_subject(base, plain, previous is None)
        if frame.subjects or base.who or base.has(Mark.THERE):
            return base
        if antecedent and frame.lead in WORDS["relative"]:
            return self._with_antecedent(base, antecedent)
        return _continued(base, previous) if previous else base.but(who=self.referents.last)

    def _as_article(self, noun: Noun, frame: Frame) -> Noun:
        return self.quantities.as_article(noun) if _has_object(frame) else noun

    def _with_named_subject(self, base: Fact, nouns: list[Noun], opens_sentence: bool) -> Fact:
        base = base.but(who=self.referents.subject(nouns, opens_sentence))
        first = nouns[0]
        if first.det == "a":
            base = base.but(unit_of=base.who[0]._replace(mods=base.who[0].mods - {"first"}))
        if first.det in ("both", "all"):
            base = base.marked(Mark.BOTH)
        return base.marked(Mark.PLURAL) if first.is_plural else base

    def _with_antecedent(self, base: Fact, antecedent: Noun) -> Fact:
        if antecedent.is_name:
            return base.but(who=self.referents.subject([antecedent], True))
        thing = item_of(antecedent)
        return base.but(who=(thing,), unit_of=thing)

    def _read_clause(self, frame: Frame, base: Fact) -> tuple[Fact, list[Fact]]:
        """What the clause's facts share, and the facts."""
        opening = Segment(self.quantities, base, is_opening=True)
        rate = opening.read_subjects(frame.subjects)
        facts = opening.read(frame.front)
        base = opening.qualifiers.on(base)
        counted = [n for n in frame.subjects if _is_counted(self._as_article(n, frame), frame)]
        subjects = [
            f for n in counted for f in self.quantities.facts(n, base.but(role=Role.SUBJECT))
        ]
        if subjects:  # "out of 35 pupils, 19 are girls"
            facts = [f.marked(Mark.WHOLE) if f.prep in ("of", "from") else f for f in facts]
        rates = list(filter(None, (rate or _each_subject(base, subjects), opening.rate)))
        return base, [*facts, *self._read_rest(frame, base, subjects, rates)]

    def _read_rest(
        self, frame: Frame, base: Fact, subjects: list[Fact], rates: list[Rate]
    ) -> list[Fact]:
        parts = split_list(frame.rest)
        segments = [Segment(self.quantities, base.but(segment=at)) for at in range(len(parts))]
        found = [segment.read(part) for segment, part in zip(segments, parts, strict=True)]
        facts = share_qualifiers(found, base)
        first = segments[0]
        rates = [*rates, *([first.rate] if first.rate else [])]
        if any(fact.is_firm and fact.role is Role.OBJECT for fact in facts):
            subjects = [fact.but(role=Role.ASIDE).marked(Mark.AGENT) for fact in subjects]
        elif any(fact.is_firm for fact in subjects):
            facts = [fact for fact in facts if fact.is_firm]  # "3 girls bought a hat"
        facts = [*map(first.qualifiers.on, subjects), *facts]
        if not any(fact.is_firm for fact in facts):
            facts.append(first.qualifiers.on(base))
        for rate in rates:
            facts = _with_rate(facts, rate)
        return sorted(facts, key=lambda fact: not fact.has(Mark.WHOLE))


def _check_all_rated(facts: list[Fact]) -> None:
    """ "Every year she buys 2, but 1 dies" """
    later = [f for f in facts if f.clause > facts[0].clause and not f.has(Mark.IN_QUESTION)]
    if any(fact.is_firm and not fact.per for fact in later):
        raise Refusal("cannot tell how far 'each' reaches")


def _base(frame: Frame, clause: int, is_asking: bool) -> Fact:
    shown = {
        Mark.PASSIVE: frame.is_passive,
        Mark.POSTURE: frame.is_ongoing,
        Mark.JOINED: frame.is_joined,
        Mark.IN_QUESTION: is_asking,
    }
    return Fact(
        amount=unknown(),
        verb=frame.verb,
        act=act_of(frame.verb),
        cue=frame.cue,
        tense=frame.tense,
        mood=frame.mood,
        lead=frame.lead,
        clause=clause,
        marks=marks_of(frame.adverbs).union(mark for mark in shown if shown[mark]),
    )


def _restates(frame: Frame) -> bool:
    """ "Mia has 9, which is 4 more than Tom" compares Mia's 9."""
    is_that = any(noun.det == "the" and not noun.words for noun in frame.subjects)
    is_which = not frame.subjects and frame.lead == "which"
    is_compared = any(noun.compared for noun in nouns_in(frame.rest))
    return frame.verb == "be" and is_compared and (is_that or is_which)


def _as_restating(frame: Frame, base: Fact, model: Fact) -> tuple[Frame, Fact]:
    base = base.but(
        who=model.who, verb=model.verb, act=model.act, tags=model.tags, standing=Standing.ECHO
    )
    return replace(frame, subjects=[]), base


def _with_borrowed_subject(frames: list[Frame]) -> list[Frame]:
    """In "after eating 3, Mia has 5", it is Mia who eats."""
    if len(frames) < 2 or frames[0].subjects or frames[0].lead not in ("after", "before"):
        return frames
    named = next((frame.subjects for frame in frames if frame.subjects), [])
    return [replace(frames[0], subjects=[n for n in named if not n.is_quantity]), *frames[1:]]


def _with_time(base: Fact, frame: Frame, previous: Fact | None) -> Fact:
    """A time at the head of a sentence holds until another is named."""
    if previous and previous.lead == "after" and not frame.lead:
        base = base.marked(Mark.THEN)
    if previous is None or any(noun.is_time for noun in nouns_in(frame.front + frame.rest)):
        return base
    return base.but(tags=tuple(tag for tag in previous.tags if tag.slot in DATES))


def _continued(base: Fact, previous: Fact) -> Fact:
    """A clause with no subject goes on with the one before."""
    mood = previous.mood if base.mood is Mood.ACTUAL and base.has(Mark.JOINED) else base.mood
    marks = base.marks | previous.marks & {Mark.EACH, Mark.PLURAL}
    return base.but(who=previous.who, mood=mood, marks=marks, unit_of=previous.unit_of)


def _has_object(frame: Frame) -> bool:
    return any(noun.is_quantity and not noun.prep for noun in nouns_in(frame.rest))


def _is_counted(subject: Noun, frame: Frame) -> bool:
    if subject.det == "each":
        return False
    if subject.is_quantity or subject.det == "some" or subject.is_rest:
        return True
    is_moving = act_of(frame.verb) is not Act.HAVE and not any(
        noun.is_quantity or noun.det == "some" for noun in nouns_in(frame.rest)
    )
    return subject.det in ("a", "another") and is_moving


def _each_subject(base: Fact, subjects: list[Fact]) -> Rate | None:
    """ "The boys each have 3" and "4 boys each have 3" give a rate of boys."""
    if not base.has(Mark.EACH) or len(base.who) > 1:
        return None
    things = [*(fact.item for fact in subjects), *base.who, THEY]
    return (NOTHING if things[0] == THEY else things[0], None)


def _with_rate(facts: list[Fact], rate: Rate) -> list[Fact]:
    """Make rates of the clause's objects, or else of its first other count."""
    head = rate[0].head or None
    free = [f for f in facts if f.is_firm and f.item.head != head and not f.has(Mark.AGENT)]
    chosen = [fact for fact in free if fact.role is Role.OBJECT] or free[:1]
    if chosen and chosen[0].role is Role.ASIDE and chosen[0].has(Mark.EQUALLY):
        return facts  # "the same number in each of 4 boxes"
    return [_rated(f, rate) if f in chosen or f.form is Form.NONE else f for f in facts]


def _rated(fact: Fact, rate: Rate) -> Fact:
    tags = tuple(tag for tag in fact.tags if tag.slot is not Slot.SPAN or not rate[0].is_time)
    return as_rate(fact.but(tags=tags, marks=fact.marks - {Mark.EACH}), rate)

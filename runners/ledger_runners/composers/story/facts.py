"""What a problem states: facts, each one quantity with all that its clause says about it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.language.lexicon import KINDS, UNITS
from ledger_runners.composers.refusal import Refusal

NO_WORDS: frozenset[str] = frozenset()
DATE_SLOTS = frozenset(["date", "hour"])
TIME_SLOTS = DATE_SLOTS | {"before", "after"}
_OTHER = frozenset(["another", "other"])
_LOOKS_PER_FACT = 400
_FAMILIES = {word: unit.family for word, unit in UNITS.items()}


class Thing(NamedTuple):
    """An item or a holder. "Red bags of rice" has head bag, stuff rice and mods {red, rice}."""

    head: str
    mods: frozenset[str] = NO_WORDS
    stuff: str = ""
    is_name: bool = False

    @property
    def words(self) -> frozenset[str]:
        return self.mods | {self.head}

    @property
    def is_person(self) -> bool:
        return self.is_name or self.head in KINDS["person"] or self.head in ("i", "you", "they")

    @property
    def family(self) -> str:
        return _FAMILIES.get(self.head, "")

    def is_same(self, other: "Thing") -> bool:
        """Two mentions of one holder: "the jar" and "the big jar"."""
        if self.head != other.head or not (self.mods <= other.mods or other.mods <= self.mods):
            return False
        return _OTHER.isdisjoint(self.mods ^ other.mods)

    def counts(self, other: "Thing") -> bool:
        """Whether a count of this takes in the other, modifiers aside: fruit takes in pears."""
        if self.head == other.head or other.head in KINDS.get(self.head, ()):
            return True
        return self.head == ANYTHING.head and other.head not in UNITS


NOTHING = Thing("")  # an item that was left out: "she gives away 3"
ANYTHING = Thing("*")  # the "things" or "items" of a question
THEY = Thing("they")
DOLLAR = Thing("dollar")


class Tag(NamedTuple):
    """A qualifier. Two tags in one slot are alternatives: "on Monday", "on Tuesday"."""

    slot: str
    words: frozenset[str]


@dataclass(slots=True, eq=False)
class Reference:
    """What follows "than" or "as"."""

    things: list[Thing] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    verb: str = ""
    place: Thing | None = None  # where both sides are: "3 more pens than pencils in the tin"
    marks: set[str] = field(default_factory=set)


@dataclass(slots=True, eq=False)
class Fact:
    """One quantity. The question is a fact too, whose amount is unknown.

    `role` is object ("has 3 pens"), subject ("3 birds left") or aside ("for 3 days"). `kind` is
    the verb's class. `per` makes it a rate; `unit_of` may, if that thing is counted elsewhere.
    `stated` is the number of a comparison or fraction, whose `amount` is still to be found.
    """

    amount: Term
    item: Thing
    verb: str = "have"
    kind: str = "have"
    cue: str = "has"
    tense: str = "present"
    role: str = "object"
    order: int = 0
    who: tuple[Thing, ...] = ()
    to: Thing | None = None
    source: Thing | None = None
    place: Thing | None = None
    tags: list[Tag] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    per: Thing | None = None
    per_size: Term | None = None  # the 3 of "for every 3 days"
    unit_of: Thing | None = None
    stated: Term | None = None
    compared: str = ""
    than: Reference | None = None
    whole: "Fact | None" = None  # the count that this one is part of
    origin: "Fact | None" = None  # the fact that a rate made this one from
    priced: tuple[Thing, ...] = ()  # what a price is the price of
    receiver: Thing | None = None  # the subject of "was given 3"
    prep: str = ""
    siblings: "list[Fact]" = field(default_factory=list)

    @property
    def words(self) -> set[str]:
        words = {self.verb, *self.item.mods}
        for tag in self.tags:
            words |= tag.words
        for thing in self.who:
            words |= thing.words
        return words

    @property
    def is_vague(self) -> bool:
        return "vague" in self.marks


def is_hard(fact: Fact) -> bool:
    """Whether the text counts it, as against "a kite" or "apples"."""
    return "soft" not in fact.marks and "bare" not in fact.marks


@dataclass(slots=True, eq=False)
class Story:
    """The facts and the question, and what the constructions have made of them so far."""

    facts: list[Fact]
    question: Fact
    items: list[Thing]  # all that the question counts: "apples and pears"
    scene: set[str]  # every content word outside the question
    numbers: list[Term]
    noun: str = ""  # the question's own word for what it counts
    anchor: Fact | None = None  # the "before she gave any away" of a question
    equations: list[tuple[Term, Term]] = field(default_factory=list)
    dismissed: set[Term] = field(default_factory=set)
    constructions: set[str] = field(default_factory=set)
    doubts: set[str] = field(default_factory=set)
    group: tuple[Thing, ...] = ()  # the last "Mia and Tom", whom "they" may mean
    bound: set[str] = field(default_factory=set)  # parts of the question that were read
    purchases: dict[str, Fact] = field(default_factory=dict)  # uncounted things that were bought
    sharer: Fact | None = None  # the clause that shares out what somebody holds
    summed: int = 0  # how many facts the answer adds up, for "the three of them"
    length: int = 0  # in tokens
    setting: int = 0  # tokens before the first sentence with a number
    clutter: int = 0  # clauses and verbs that were carried along without being understood
    stray: set[str] = field(default_factory=set)  # words after the setting that play no part
    unnumbered: list[Fact] = field(default_factory=list)  # clauses that follow the first count
    looks: int = 0

    def scan(self) -> list[Fact]:
        """The facts, within a budget that keeps the time linear in their number."""
        self.looks += 1
        if self.looks > _LOOKS_PER_FACT:
            raise Refusal("the problem refers back too often")
        return self.facts

    def counting(self, item: Thing) -> list[Fact]:
        """The facts, rates aside, that count this item in any variety."""
        return [fact for fact in self.scan() if not fact.per and item.counts(fact.item)]

    def dismiss(self, fact: Fact) -> None:
        """Record that the fact was weighed, and is about something that is not asked."""
        self.dismissed.add(fact.amount)

"""What a problem states: facts, each one quantity with all that its clause says about it."""

from collections.abc import Collection, Iterable
from enum import StrEnum, auto
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.language.frames import Mood, Tense
from ledger_runners.composers.language.lexicon import KINDS, UNITS, Act

GAINS = frozenset([Act.GAIN, Act.MAKE, Act.TAKE, Act.ARRIVE])
LOSSES = frozenset([Act.LOSS, Act.CONSUME, Act.GIVE, Act.LEAVE])
CHANGES = GAINS | LOSSES | {Act.PUT, Act.SCALE}
_OTHER = frozenset(["another", "other", "second"])
_FAMILIES = {word: unit.family for word, unit in UNITS.items()}


class Thing(NamedTuple):
    """An item or a holder. "Red bags of rice" has head bag, stuff rice and mods {red, rice}."""

    head: str
    mods: frozenset[str] = frozenset()
    stuff: str = ""
    is_name: bool = False

    @property
    def words(self) -> frozenset[str]:
        """Its head and its modifiers."""
        return self.mods | {self.head}

    @property
    def is_person(self) -> bool:
        """Whether it is one or more people."""
        return self.is_name or self.head in KINDS["person"] or self.head in ("i", "you", "they")

    @property
    def family(self) -> str:
        """The family of units that it belongs to, or nothing if it is no unit."""
        return _FAMILIES.get(self.head, "")

    @property
    def is_time(self) -> bool:
        """Whether it is a unit of time."""
        return self.family in ("time", "calendar")

    @property
    def is_money(self) -> bool:
        """Whether it is dollars or cents."""
        return self.family == "money"

    def is_same(self, other: "Thing") -> bool:
        """Whether two mentions are of one holder: "the jar" and "the big jar"."""
        if self.head != other.head or not (self.mods <= other.mods or other.mods <= self.mods):
            return False
        return _OTHER.isdisjoint(self.mods ^ other.mods)

    def is_other_sort(self, other: "Thing") -> bool:
        """Whether each has a modifier that the other lacks: red pens and blue pens."""
        return bool(self.mods - other.mods and other.mods - self.mods)

    def counts(self, other: "Thing") -> bool:
        """Whether a count of this takes in the other, modifiers aside: fruit takes in pears."""
        if self.head == other.head or other.head in KINDS.get(self.head, ()):
            return True
        return self.head == "*" and other.head not in UNITS


NOTHING = Thing("")  # left out: "she gives away 3"
ANYTHING = Thing("*")  # the "things" or "items" of a question
THEY = Thing("they")
WORLD = Thing("there")  # the holder of "there are 3 hens"
DOLLAR = Thing("dollar")


def is_among(thing: Thing | None, group: Iterable[Thing]) -> bool:
    """Whether the thing is one of the group."""
    return thing is not None and any(map(thing.is_same, group))


class Slot(StrEnum):
    """What a qualifier tells."""

    DATE = auto()
    HOUR = auto()  # a time of day
    BEFORE = auto()
    AFTER = auto()
    SPAN = auto()  # "in a week"
    IN = auto()
    TO = auto()
    FROM = auto()
    FOR = auto()
    WITH = auto()
    OUTSIDE = auto()
    NEAR = auto()  # any other preposition
    WHAT = auto()  # a noun or adjective with no preposition
    ACT = auto()  # "mowing lawns", "to build a shed"
    EXTENT = auto()  # "3 feet long"
    ASIDE = auto()  # a relative clause, or what a rate was applied to


DATES = frozenset([Slot.DATE, Slot.HOUR])
TIMES = DATES | {Slot.BEFORE, Slot.AFTER}


class Tag(NamedTuple):
    """A qualifier. Two tags in one slot are alternatives: "on Monday", "on Tuesday"."""

    slot: Slot
    words: frozenset[str]


class Form(StrEnum):
    """How a fact gives its amount."""

    NUMBER = auto()
    ONE = auto()  # "a kite"
    SOME = auto()
    BARE = auto()  # "apples"
    REST = auto()
    FRACTION = auto()  # of an earlier count
    ALL_BUT = auto()
    COMPARED = auto()
    ASKED = auto()
    NONE = auto()  # a clause that counts nothing


class Role(StrEnum):
    """Where the quantity stands in its clause."""

    OBJECT = auto()  # "has 3 pens"
    SUBJECT = auto()  # "3 birds left"
    ASIDE = auto()  # "for 3 days"


class Standing(StrEnum):
    """How a count stands to the other counts of the same thing."""

    OWN = auto()  # it counts things of its own
    PART = auto()  # "8 of them are red"
    SUM = auto()  # "20 in all"
    RESTATED = auto()  # "now she has 9"
    ECHO = auto()  # "the 12 chairs", after 12 chairs


class Mark(StrEnum):
    """A word or a turn of phrase that a clause has. `data/grammar.txt` lists the adverbs."""

    START = auto()
    EARLIER = auto()
    NOW = auto()
    END = auto()
    THEN = auto()
    LEFT = auto()
    STILL = auto()
    TOTAL = auto()
    EQUALLY = auto()
    ALSO = auto()
    ALREADY = auto()
    NOT = auto()
    ENOUGH = auto()
    MOST = auto()
    LEAST = auto()
    APART = auto()
    EACH = auto()
    BOTH = auto()
    THERE = auto()
    AGAIN = auto()
    BACK = auto()
    # Of the quantity's own phrase:
    MORE = auto()  # "3 more", "another 3"
    PARTITIVE = auto()  # "3 of them"
    OF_REST = auto()  # "half of the rest"
    WHOLE = auto()  # the 10 of "3 of her 10 pens"
    DEFINITE = auto()  # "the 3 pens"
    ELIDED = auto()  # the noun is left out
    OWN = auto()  # "3 of her pens", where she is the subject
    CONTENT = auto()  # the 12 of "3 boxes of 12"
    SIZE = auto()  # the 20 of "a 20 dollar bill"
    ENTIRE = auto()  # "full boxes"
    AGENT = auto()  # the 3 of "3 boys ate 12 buns"
    # Of the clause:
    PASSIVE = auto()
    POSTURE = auto()  # "are sitting", "are playing"
    JOINED = auto()  # to the clause before, by "and"
    PLURAL = auto()  # the subject is a plural noun
    SELF = auto()  # "among herself and 3 friends"
    LISTED = auto()  # "on Monday and Tuesday"
    TO_DO = auto()  # "to read"
    IN_QUESTION = auto()


class Reference(NamedTuple):
    """What follows "than" or "as"."""

    things: tuple[Thing, ...]
    tags: tuple[Tag, ...]
    verb: str
    marks: frozenset[Mark]


class Fact(Struct, frozen=True, eq=False, kw_only=True):
    """One quantity. The question is a fact too, whose amount is unknown."""

    amount: Term
    item: Thing = NOTHING
    form: Form = Form.NONE
    stated: Term | None = None  # the number of a comparison or fraction; `amount` is then unknown
    compared: str = ""  # a comparative, or "times"
    than: Reference | None = None

    verb: str = "have"
    act: Act = Act.HAVE
    cue: str = "has"  # the verb as written
    also_verbs: frozenset[str] = frozenset()  # what is spent is also what things cost
    tense: Tense = Tense.PRESENT
    mood: Mood = Mood.ACTUAL
    lead: str = ""  # the joiner that opens its clause
    clause: int = 0
    segment: int = 0  # which of the clause's listed quantities it goes with
    role: Role = Role.OBJECT
    prep: str = ""

    who: tuple[Thing, ...] = ()
    to: Thing | None = None
    source: Thing | None = None
    place: Thing | None = None
    tags: tuple[Tag, ...] = ()
    marks: frozenset[Mark] = frozenset()

    per: Thing | None = None  # makes it a rate
    per_size: Term | None = None  # the 3 of "every 3 days"
    also_per: Thing | None = None  # the day of "each dog eats 2 cups a day"
    unit_of: Thing | None = None  # the box of "a box holds 6": a rate, if boxes are counted
    wrapper: str = ""  # the box of "a box of 12 pens"

    standing: Standing = Standing.OWN
    is_derived: bool = False  # from a rate and a count

    def but(self, **changes: Any) -> "Fact":
        """A copy with these fields changed."""
        return replace(self, **changes)

    def marked(self, *marks: Mark) -> "Fact":
        """A copy with these marks too."""
        return replace(self, marks=self.marks.union(marks))

    def has(self, *marks: Mark) -> bool:
        """Whether it has any of these marks."""
        return not self.marks.isdisjoint(marks)

    def tagged(self, *slots: Slot) -> set[str]:
        """The words of its qualifiers in these slots."""
        return {word for tag in self.tags if tag.slot in slots for word in tag.words}

    def is_by(self, people: Collection[Thing]) -> bool:
        """Whether any of these is its subject."""
        return any(is_among(who, people) for who in self.who)

    def is_beside(self, other: "Fact") -> bool:
        """Whether the two were told in one breath, as in "3 pens for $2"."""
        return self.clause == other.clause and self.segment == other.segment

    @property
    def words(self) -> set[str]:
        """Every word by which a question could pick it out."""
        words = {self.verb, *self.item.mods}
        for tag in self.tags:
            words |= tag.words
        for thing in self.who:
            words |= thing.words
        return words

    @property
    def holders(self) -> tuple[Thing, ...]:
        """Who has the things, or else where they are."""
        return self.who if self.who and self.role is not Role.SUBJECT else (self.place or WORLD,)

    @property
    def is_firm(self) -> bool:
        """Whether the text counts it, as against "a kite" or "apples"."""
        return self.form not in (Form.ONE, Form.BARE, Form.NONE)

    @property
    def is_vague(self) -> bool:
        """Whether there are some, and the text does not say how many."""
        return self.form in (Form.SOME, Form.BARE)

    @property
    def is_state(self) -> bool:
        """Whether it says how many there are, as against what is done."""
        return self.act is Act.HAVE

    @property
    def is_wanted(self) -> bool:
        """Whether it is a goal, and not yet the case."""
        return self.act is Act.NEED or self.mood in (Mood.WISH, Mood.NEED)


def counting(facts: Iterable[Fact], item: Thing) -> list[Fact]:
    """The facts, rates aside, that count this item in any variety."""
    return [fact for fact in facts if not fact.per and item.counts(fact.item)]


def words_of(facts: Iterable[Fact]) -> set[str]:
    """The words of all these facts."""
    return {word for fact in facts for word in fact.words}


class Story(Struct, frozen=True, kw_only=True):
    """A problem as facts in the order of time, and the question about them."""

    facts: list[Fact]
    question: Fact
    items: list[Thing]  # all that the question counts: "apples and pears"
    unit: str = ""  # the question's own word for them
    moment: Fact | None = None  # the "before she gave any away" of a question
    unnumbered: list[Fact] = []  # clauses that count nothing
    mentions: list[Fact] = []  # "a kite" or "apples", where nothing counts kites or apples
    numbers: list[Term] = []  # every number of the text
    scene: frozenset[str] = frozenset()  # every word outside the question
    group: tuple[Thing, ...] = ()  # the last "Mia and Tom", whom "they" may mean

    def but(self, **changes: Any) -> "Story":
        """A copy with these fields changed."""
        return replace(self, **changes)

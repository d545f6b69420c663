"""The words around a quantity: when, where, to whom, from whom and what for."""

from ledger_runners.composers.language.clauses import AND
from ledger_runners.composers.language.lexicon import MARKS, WORDS, Act, act_of
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase, Verb, is_finite, nouns_in
from ledger_runners.composers.language.tokens import Pos, Token
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    NOTHING,
    Fact,
    Mark,
    Reference,
    Slot,
    Tag,
    Thing,
    is_among,
)
from ledger_runners.composers.story.referents import Referents

_SLOTS = dict.fromkeys([*WORDS["placing"], "during"], Slot.IN)
_SLOTS |= {"": Slot.WHAT, "to": Slot.TO, "from": Slot.FROM, "off": Slot.FROM, "for": Slot.FOR}
_SLOTS |= {"with": Slot.WITH, "outside": Slot.OUTSIDE, "before": Slot.BEFORE, "after": Slot.AFTER}
_MARKS = {word: Mark(mark) for word, mark in MARKS.items() if mark != "plain"}
_MARKS |= {"both": Mark.BOTH, "back": Mark.BACK, "next": Mark.THEN, "before": Mark.EARLIER}
_MARKS |= {"after": Mark.THEN}


def marks_of(adverbs: list[str]) -> frozenset[Mark]:
    """The marks that these words set."""
    return frozenset(_MARKS[word] for word in adverbs if word in _MARKS)


class Qualifiers:
    """Gathers the phrases of one stretch of a clause, and then puts them on its facts."""

    def __init__(self, referents: Referents, base: Fact) -> None:
        self.referents, self.base = referents, base
        self.tags: list[Tag] = []
        self.marks: set[Mark] = set()
        self.parties: dict[Slot, Thing] = {}
        self.agent: Thing | None = None  # the "by Tom" of a passive
        self.unit_of: Thing | None = None
        self.plural: Thing | None = None
        self.verb = ""  # the latest "to build" or "mowing"
        self._prep = ""
        self._is_listed = False

    def read(self, phrase: Phrase) -> None:
        """Take in one phrase that is no quantity."""
        if isinstance(phrase, Noun):
            self._read_noun(phrase)
        elif isinstance(phrase, Verb):
            self._read_verb(phrase)
        else:
            self.marks |= marks_of([phrase.text])
        self._is_listed = phrase is AND

    def read_aside(self, noun: Noun) -> None:
        """Take in the words of a noun's relative clause."""
        aside = Qualifiers(self.referents, self.base)
        for phrase in noun.aside:
            aside.read(phrase)
        if Mark.NOT in aside.marks or any(
            n.det == "each" for n in noun.aside if isinstance(n, Noun)
        ):
            raise Refusal("no construction reads a relative clause with 'not' or 'each'")
        self.marks |= aside.marks & {Mark.EQUALLY}
        self.marks |= {Mark.OF_REST} if Mark.LEFT in aside.marks else set()
        self.tags.append(Tag(Slot.ASIDE, frozenset(w for tag in aside.tags for w in tag.words)))

    def on(self, fact: Fact) -> Fact:
        """The fact with these qualifiers."""
        is_unit = self.unit_of and self.unit_of.head != fact.item.head
        return fact.but(
            tags=(*fact.tags, *self.tags),
            marks=fact.marks | self.marks,
            to=self.parties.get(Slot.TO, fact.to),
            source=fact.source or self.parties.get(Slot.FROM),
            place=self.parties.get(Slot.IN, fact.place),
            unit_of=self.unit_of if is_unit else fact.unit_of,
            who=(self.agent,) if self.agent else fact.who,
        )

    def _read_verb(self, verb: Verb) -> None:
        self.verb, self._prep = verb.lemma, ""
        if verb.lemma not in ("be", "have"):
            self.tags.append(Tag(Slot.ACT, frozenset([verb.lemma])))
        if verb.is_infinitive:
            self.marks.add(Mark.TO_DO)

    def _read_noun(self, noun: Noun) -> None:
        if noun.compared or (noun.det == "both" and not self.base.has(Mark.IN_QUESTION)):
            raise Refusal(f"no construction reads '{noun.compared or noun.det}' here")
        if self._is_listed:
            self.marks.add(Mark.LISTED)
        if noun.prep or not self._is_listed:
            self._prep = noun.prep
        if noun.aside:
            self.read_aside(noun)
        if noun.det == "both":
            self.marks.add(Mark.TOTAL)
        elif noun.pronoun.endswith(("self", "selves")):
            self.marks.add(Mark.SELF)
        elif noun.pronoun not in ("it", "them") or self._prep == "to":
            self._read_thing(noun, self._thing(noun))

    def _thing(self, noun: Noun) -> Thing:
        thing = self.referents.thing(noun, self.base.who)
        if noun.det == "a" and ("different" in noun.words or is_among(thing, self.base.who)):
            return thing._replace(mods=thing.mods | {"another"})
        return thing

    def _read_thing(self, noun: Noun, thing: Thing) -> None:
        words = thing.words - {""}
        if noun.det == "a" and thing.is_time:
            self.unit_of = Thing(thing.head)
            self.tags.append(Tag(Slot.SPAN, frozenset([thing.head])))
        elif noun.is_time and self._prep not in ("for", "to"):
            self._read_time(thing)
        elif self.verb and not self._prep and self._is_listed:
            self.tags.append(Tag(Slot.ACT, words))
        elif self.verb and not self._prep and self.tags:
            self.tags[-1] = Tag(self.tags[-1].slot, self.tags[-1].words | words)
            if Mark.TO_DO in self.marks:
                self._note_unit(noun, thing)
        elif words:
            self._read_party(noun, thing)

    def _read_time(self, time: Thing) -> None:
        slot = Slot.HOUR if time.head in WORDS["time of day"] else Slot.DATE
        if self._prep in ("before", "after"):
            slot = Slot(self._prep)
        if self._prep == "from":
            raise Refusal("no construction reads a span of days")
        if self._prep == "by" and not self.base.is_state:
            self.marks.add(Mark.TOTAL)  # "by Friday she had walked 19 miles" takes in Monday's
        self.tags.append(Tag(slot, time.words))

    def _read_party(self, noun: Noun, thing: Thing) -> None:
        slot = Slot.TO if self._is_recipient(noun, thing) else _SLOTS.get(self._prep, Slot.NEAR)
        self.tags.append(Tag(slot, thing.words - {""}))
        self.plural = thing if noun.is_plural else self.plural
        if slot in (Slot.IN, Slot.FOR):
            self._note_unit(noun, thing)
        if self._prep == "by" and self.base.has(Mark.PASSIVE):
            self.agent = thing
        elif not self.verb or (slot is Slot.IN and act_of(self.verb) in (Act.REST, Act.MOVE)):
            self.parties.setdefault(slot, thing)

    def _is_recipient(self, noun: Noun, thing: Thing) -> bool:
        """The Tom of "gave Tom 3" and of "shared 3 with Tom"."""
        if self._prep == "with":
            return self.base.act is Act.DIVIDE and thing.is_name
        if self._prep or not thing.is_person:
            return False
        if self.base.act in (Act.GIVE, Act.LOSS):
            return True
        return self.base.act in (Act.GAIN, Act.MAKE, Act.PUT) and bool(
            noun.is_someone or noun.owner
        )

    def _note_unit(self, noun: Noun, thing: Thing) -> None:
        if noun.det == "a":
            self.unit_of = thing._replace(mods=thing.mods - {"first"})


def reference_of(phrases: list[Phrase], referents: Referents, base: Fact) -> Reference:
    """Read "than Mia", "than on Monday", "than pears" or "than he sold"."""
    if any(noun.is_quantity or noun.det == "each" for noun in nouns_in(phrases)):
        raise Refusal("no construction reads a number after 'than'")
    verb = _verb_of(phrases)
    besides = () if verb or len(phrases) > 2 else base.who  # "than he sold" may be the subject
    qualifiers = Qualifiers(referents, base.but(act=Act.OTHER))
    things = []
    for phrase in (phrase for phrase in phrases if not is_finite(phrase)):
        if isinstance(phrase, Noun) and _is_compared(phrase) and not qualifiers.verb:
            things.append(referents.thing(phrase, besides))
        else:
            qualifiers.read(phrase)
    named = tuple(thing for thing in things if thing != NOTHING)
    return Reference(named, tuple(qualifiers.tags), verb, frozenset(qualifiers.marks))


def _is_compared(noun: Noun) -> bool:
    return not (noun.prep or noun.is_time or noun.pronoun == "it")


def _verb_of(phrases: list[Phrase]) -> str:
    """The verb with its particle, unless it only stands for the one before: "than Tom did"."""
    verbs = [p.lemma for p in phrases if isinstance(p, Verb) and p.is_finite][:1]
    particles = [p.text for p in phrases if isinstance(p, Token) and p.pos is Pos.PARTICLE][:1]
    return "" if verbs in ([], ["do"], ["be"]) else "_".join(verbs + particles)

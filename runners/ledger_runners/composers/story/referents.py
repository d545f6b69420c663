"""Who or what a noun phrase stands for, pronouns included."""

from ledger_runners.composers.language.lexicon import (
    FIRST_NAMES,
    NOUN_GENDERS,
    WORDS,
    singular,
    word_key,
)
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import NOTHING, THEY, Thing

_GENDERS = dict.fromkeys(["he", "him", "his", "himself"], "male")
_GENDERS |= dict.fromkeys(["she", "her", "hers", "herself"], "female")
_SPEAKERS = {"i": "i", "me": "i", "my": "i", "myself": "i", "you": "you", "your": "you"}
_IN_A_PAIR = {"one": "first", "another": "second", "other": "second"}
_MOST_PEOPLE = 64
_MOST_GUESSES = 3


class Referents:
    """The people and things met so far.

    An ambiguous pronoun takes the candidate that `picks` gives, and `options` records how many
    there were, so that the caller can read the problem once for each.
    """

    def __init__(self, picks: tuple[int, ...] = ()) -> None:
        self.picks = picks
        self.options: list[int] = []
        self.genders: dict[Thing, str] = {}
        self.titles: dict[str, Thing] = {}  # "her brother" after "her brother Tom"
        self.subjects: dict[Thing, None] = {}
        self.last: tuple[Thing, ...] = ()  # the latest subject
        self.run: tuple[Thing, ...] = ()  # the same, if a pronoun may simply continue it
        self.group: tuple[Thing, ...] = ()
        self.is_asking = False

    def thing(self, noun: Noun, besides: tuple[Thing, ...] = ()) -> Thing:
        """A holder, a place or the like. "Him" and "her" cannot mean anyone in `besides`."""
        if noun.pronoun:
            return self._pronoun(noun.pronoun, besides)
        if noun.is_name:
            return self._as_party(self._name(noun), besides)
        if not noun.words:
            return self._without_noun(noun, besides)
        return self._described(noun)

    def _without_noun(self, noun: Noun, besides: tuple[Thing, ...]) -> Thing:
        """ "both of them", or the "Mia's" that follows "Tom's dog"."""
        if noun.of:
            return self.thing(noun.of, besides)
        owner = self.owner(noun.owner)
        if noun.det == "another" and len(self.last) == 1:
            return Thing(self.last[0].head, frozenset(["second"]))
        if owner and len(self.last) == 1 and not self.last[0].is_name:
            return Thing(self.last[0].head, frozenset([owner.head]))
        return THEY if noun.det in ("both", "all") else NOTHING

    def _described(self, noun: Noun) -> Thing:
        thing = item_of(noun)
        owner = self.owner(noun.owner)
        mods = thing.mods | {noun.det} & {"another"} | ({owner.head} if owner else set())
        if noun.is_plural:
            return thing._replace(mods=mods)
        thing = self._recalled(thing._replace(mods=frozenset(_IN_A_PAIR.get(m, m) for m in mods)))
        if thing.is_person:
            self._meet(thing, NOUN_GENDERS.get(thing.head, ""))
        return thing

    def _recalled(self, thing: Thing) -> Thing:
        """ "her brother" for Tom, "the second" for the second path, "the oak" for the oak tree"""
        if not thing.head and self.last and self.last[0].mods:
            return thing._replace(head=self.last[0].head)
        longer = [
            other for other in self.subjects if thing.head in other.mods and not other.is_person
        ]
        if self.is_asking and len(longer) == 1 and thing not in self.subjects:
            return longer[0]
        return self.titles.get(thing.head, thing)

    def owner(self, noun: Noun | None) -> Thing | None:
        """A possessor, where there is no doubt about it."""
        if noun is None or noun.pronoun in ("their", "its", "our"):
            return None
        if noun.pronoun not in _GENDERS:
            return self.thing(noun)
        named = [person for person in self.possible(noun.pronoun) if person.is_name]
        if len(named) > 1:
            named = [person for person in named if (person,) == self.last]
        return named[0] if named else None

    def possible(self, pronoun: str) -> list[Thing]:
        """Everyone whom a "he", "his", "she" or "her" could mean."""
        gender = _GENDERS.get(pronoun)
        return [
            person for person, known in self.genders.items() if gender and known in (gender, "")
        ]

    def subject(self, nouns: list[Noun], opens_sentence: bool) -> tuple[Thing, ...]:
        """Resolve a clause's subject, and remember it for the pronouns to come."""
        if not opens_sentence:
            self.run = self.last
        before = self.last
        who: tuple[Thing, ...] = ()
        for noun in nouns:
            who += (self.thing(noun),)
            self.last = who[-1:] if noun.is_name else self.last  # for "Mia and her brother"
        self.run = who if who == before or nouns[0].pronoun else ()
        self.last = who
        for thing in who:
            self.subjects.pop(thing, None)
            self.subjects[thing] = None
        if len(self.subjects) > _MOST_PEOPLE:
            raise Refusal("the problem has too many people in it")
        if len(who) > 1:
            self.group = who
        return who

    def _name(self, noun: Noun) -> Thing:
        first, last = noun.words[0], noun.words[-1]
        if len(noun.words) > 1 and first not in FIRST_NAMES:
            thing = Thing(last, frozenset(noun.words[:-1]), is_name=True)  # "Mrs Oakes"
        else:
            head = singular(first) if singular(first) in NOUN_GENDERS else first
            longer = (p for p in self.genders if p.is_name and head in p.mods - WORDS["title"])
            thing = next(longer, Thing(head, is_name=True))
        if noun.title:
            self.titles[noun.title] = thing
        gender = (
            NOUN_GENDERS.get(noun.title or first)
            or NOUN_GENDERS.get(singular(first))
            or FIRST_NAMES.get(first, "")
        )
        self._meet(thing, gender)
        return thing

    def _meet(self, person: Thing, gender: str) -> None:
        self.genders.setdefault(person, gender)
        if len(self.genders) > _MOST_PEOPLE:
            raise Refusal("the problem has too many people in it")

    def _pronoun(self, word: str, besides: tuple[Thing, ...]) -> Thing:
        if word in _SPEAKERS:
            return Thing(_SPEAKERS[word])
        if word in _GENDERS:
            return self._he_or_she(word, () if word.endswith("self") else besides)
        things = [thing for thing in self.subjects if not thing.is_person and thing.head]
        if word == "it":
            unsexed = [
                thing for thing in self.last if thing.is_name and not self.genders.get(thing)
            ]
            return (unsexed + things)[-1] if things or unsexed else NOTHING
        is_body = len(self.subjects) == len(things) == 1
        return things[0] if is_body and things[0].head in WORDS["body of people"] else THEY

    def _he_or_she(self, word: str, besides: tuple[Thing, ...]) -> Thing:
        fitting = [person for person in self.possible(word) if person not in besides]
        if len(self.run) == 1 and self.run[0] in fitting:
            return self.run[0]
        person = self._pick(word, self._likeliest(fitting) or self._anyone(word, besides))
        return self._as_party(person, besides)

    def _as_party(self, person: Thing, subject: tuple[Thing, ...]) -> Thing:
        """After "his uncle gave Tom 3", the story stays with Tom."""
        if len(subject) == 1 and person.is_name and not subject[0].is_name and subject[0].is_person:
            self.subjects.pop(subject[0], None)
            self.last = self.run = ()
        return person

    def _likeliest(self, fitting: list[Thing]) -> list[Thing]:
        fitting = [person for person in fitting if person in self.subjects] or fitting
        named = [person for person in fitting if person.is_name or (person,) == self.last]
        return named or fitting

    def _anyone(self, word: str, besides: tuple[Thing, ...]) -> list[Thing]:
        """With nobody of that gender, it is the only subject there has been, or someone new."""
        others = [thing for thing in self.subjects if thing not in besides]
        if len(others) > 1 and any(thing.is_person for thing in others):
            raise Refusal(f"'{word}' has nobody to refer to")
        return others[:1] or [Thing(_GENDERS[word], is_name=True)]

    def _pick(self, word: str, fitting: list[Thing]) -> Thing:
        if len(fitting) == 1:
            return fitting[0]
        at = len(self.options)
        if at >= _MOST_GUESSES or len(fitting) > _MOST_GUESSES:
            raise Refusal(f"'{word}' could mean several people")
        self.options.append(len(fitting))
        return fitting[self.picks[at] if at < len(self.picks) else 0]


def item_of(noun: Noun) -> Thing:
    """What a noun phrase counts. Its owner is no part of it, and pieces of gum are gum."""
    if not noun.words:
        return item_of(noun.of) if noun.of else NOTHING
    head, others = noun.head or noun.words[-1], noun.words[:-1]
    if head in WORDS["stand-in"]:
        head = ""
    elif noun.words[-1] in WORDS["adjective"]:
        head, others = "", noun.words
    mods = frozenset(word_key(word) for word in others if word not in WORDS["idle"])
    inner = item_of(noun.of) if noun.of and not noun.of.is_quantity else NOTHING
    if not inner.head:
        return Thing(head, mods)
    if head in WORDS["portion"] or head in WORDS["holding"]:
        return inner._replace(mods=inner.mods | mods)
    return Thing(head, mods | inner.words, inner.stuff or inner.head)

"""Who or what a noun phrase stands for, pronouns included."""

from functools import lru_cache

from ledger_runners.composers.language.lexicon import (
    FIRST_NAMES,
    NOUN_GENDERS,
    VERB_FORMS,
    WORDS,
    is_plural,
    noun_key,
)
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import NOTHING, THEY, Thing

_GENDERS = dict.fromkeys(["he", "him", "his", "himself"], "male")
_GENDERS |= dict.fromkeys(["she", "her", "hers", "herself"], "female")
_SPEAKERS = {"i": "i", "me": "i", "my": "i", "myself": "i", "you": "you", "your": "you"}
_OTHER_ONE = [{"another"}, {"the", "other"}, {"the", "second"}]
_MOST_PEOPLE = 64
_MOST_GUESSES = 3


@lru_cache(maxsize=8192)
def word_key(word: str) -> str:
    verb = VERB_FORMS.get(word)
    return verb.lemma if verb and verb.form in ("ing", "past") else noun_key(word)


class Referents:
    """The people met so far.

    An ambiguous pronoun takes the candidate that `picks` gives, and `options` records how many
    there were, so that the caller can read the problem once for each.
    """

    def __init__(self, picks: tuple[int, ...] = ()) -> None:
        self.picks = picks
        self.options: list[int] = []
        self.genders: dict[Thing, str] = {}
        self.subjects: dict[Thing, None] = {}  # in order of last use
        self.run: tuple[Thing, ...] = ()  # the last subject, if a pronoun may simply continue it
        self.last: tuple[Thing, ...] = ()
        self.group: tuple[Thing, ...] = ()
        self.last_thing: Thing | None = None
        self.all_subjects: list[Thing] = []  # the first two are enough to tell one from several
        self.described: dict[Thing, str] = {}  # recent subjects with a modifier, and their owners
        self.first_name = ""
        self.is_asking = False
        self.is_in_question: list[bool] = []  # for each ambiguous pronoun

    def thing(self, noun: Noun, besides: tuple[Thing, ...] = (), is_item: bool = False) -> Thing:
        """`besides` is the clause's subject, which "him" and "her" cannot mean."""
        if noun.pronoun:
            return self._pronoun(noun.pronoun, besides)
        if noun.is_name:
            return self._name(noun.words)
        if noun.det == "both" and not (noun.words or noun.of or is_item):
            return THEY
        if not noun.words or noun.words == ["ones"]:
            return (
                self.thing(noun.of, besides, is_item)
                if noun.of and not noun.of.pronoun
                else NOTHING
            )
        *others, last = noun.words
        if last in ("ones", "one") or (
            last in WORDS["adjective"] and noun.number and last != "orange"
        ):
            others, last = [word for word in noun.words if word not in ("ones", "one")], ""
        mods = {word_key(word) for word in others if word not in WORDS["idle"]}
        mods |= {"another"} if noun.det == "another" and not is_item else set()
        head, stuff = last and noun_key(last), ""
        if noun.of and not noun.of.is_quantity and not noun.of.pronoun:
            inner = self.thing(noun.of, is_item=is_item)
            mods |= inner.words - {""}
            stuff = inner.stuff or inner.head
        if noun.owner and not is_item and (owner := self.owner(noun.owner)):
            mods.add(owner.head)
        thing = Thing(head, frozenset(mods), stuff)
        if thing.is_person and not noun.number and not is_plural(last):
            self._meet(thing, NOUN_GENDERS.get(head, ""))
        return thing

    def owner(self, noun: Noun) -> Thing | None:
        """A possessor, where there is no doubt about it."""
        if noun.pronoun not in _GENDERS:
            return None if noun.pronoun in ("their", "its", "our") else self.thing(noun)
        fitting = self._fitting(_GENDERS[noun.pronoun], ())
        named = [person for person in fitting if person.is_name]
        if len(named) == 1:
            return named[0]
        return self.last[0] if len(self.last) == 1 and self.last[0] in named else None

    def possible_owners(self, pronoun: str) -> list[Thing]:
        return self._fitting(_GENDERS[pronoun], ()) if pronoun in _GENDERS else []

    def subject(self, nouns: list[Noun], is_new_sentence: bool) -> tuple[Thing, ...]:
        if not is_new_sentence and len(self.last) == 1:
            self.run = self.last
        if len(nouns) > _MOST_PEOPLE:
            raise Refusal("the problem has too many people in it")
        who: list[Thing] = []
        for noun in nouns:
            who.append(self.recall(noun) or self.thing(noun))
            self._remember(noun, who[-1])
            if noun.is_name and len(nouns) > 1:
                self.last = (who[-1],)  # for the "her" of "Mia and her brother"
        self.run = tuple(who) if tuple(who) == self.last or nouns[0].pronoun else ()

        self.last = tuple(who)
        self.all_subjects = list(dict.fromkeys(self.all_subjects + who))[:2]
        for thing in who:
            if thing in self.genders:
                self.subjects.pop(thing, None)
                self.subjects[thing] = None
            elif thing.head and thing != THEY:
                self.last_thing = thing
        if len(who) > 1:
            self.group = self.last
        return self.last

    def recall(self, noun: Noun) -> Thing | None:
        """A subject that leaves its noun out: "Mia's", "the second", "the oak" for the oak tree."""
        if not self.described or noun.is_quantity or noun.is_name or noun.pronoun or noun.of:
            return None
        if noun.owner and not noun.words:
            owned = [(thing, owner) for thing, owner in self.described.items() if owner]
            new = self.owner(noun.owner)
            if new and len({thing.head for thing, _ in owned}) == 1:
                thing, owner = owned[-1]
                return thing._replace(mods=thing.mods - {owner} | {new.head})
        elif ones := [thing for thing in self.described if "one" in thing.mods]:
            words = set(map(noun_key, noun.words)) | {noun.det}  # "one trail", then "the other"
            if len(ones) == 1 and words - {ones[0].head} in _OTHER_ONE:
                return Thing(ones[0].head, frozenset(["other"]))
            if len(ones) == 1 and words - {ones[0].head} == {"the", "first"}:
                return ones[0]
        elif noun.det == "the" and len(noun.words) == 1 and not is_plural(noun.words[0]):
            word = noun_key(noun.words[0])
            found = [thing for thing in self.described if word in thing.mods]
            if not self.is_asking and word not in WORDS["ordinal"]:
                return None  # in the story, "the dog" is not the dog house
            if not found and word in WORDS["ordinal"]:
                heads = {t.head for t in self.described if t.mods & WORDS["ordinal"]}
                found = [Thing(head, frozenset([word])) for head in heads]
            if (
                len(found) == 1
                and not Thing(word).is_person
                and Thing(word) not in self.all_subjects
            ):
                return found[0]
        return None

    def _remember(self, noun: Noun, thing: Thing) -> None:
        if (
            thing.mods
            and thing.head
            and not thing.is_name
            and (noun.owner or not thing.is_person)
            and len(self.described) < _MOST_PEOPLE
        ):
            owner = self.owner(noun.owner) if noun.owner else None
            self.described.setdefault(thing, owner.head if owner else "")

    def _name(self, words: list[str]) -> Thing:
        first = noun_key(words[0]) if words[0] in ("grandma", "grandpa", "mom", "dad") else words[0]
        is_titled = words[0] in WORDS["title"] and len(words) > 1
        is_label = len(words) > 1 and words[0] not in FIRST_NAMES
        head = words[-1] if is_titled or is_label else first
        mods = frozenset(words[:-1]) if is_titled or is_label else frozenset()
        thing = Thing(noun_key(head) if head in NOUN_GENDERS else head, mods, "", True)
        if len(words) == 1 and thing not in self.genders:  # "Bobo" for "Bobo Bear"
            thing = next((p for p in self.genders if p.is_name and p.mods == {head}), thing)
        self._meet(thing, NOUN_GENDERS.get(first) or FIRST_NAMES.get(first, ""))
        return thing

    def _meet(self, person: Thing, gender: str) -> None:
        if len(self.genders) < _MOST_PEOPLE:
            self.genders.setdefault(person, gender)
        elif person not in self.genders:
            raise Refusal("the problem has too many people in it")

    def _fitting(self, gender: str, besides: tuple[Thing, ...]) -> list[Thing]:
        return [
            p for p, known in self.genders.items() if known in (gender, "") and p not in besides
        ]

    def _pronoun(self, word: str, besides: tuple[Thing, ...]) -> Thing:
        if word in ("we", "us") and len(self.last) == 1 and not self.last[0].is_name:
            return self.last[0] if self.last[0].head != "i" else THEY
        if word in _SPEAKERS:
            return Thing(_SPEAKERS[word])
        if word in ("it", "its"):
            named = [thing for thing in self.last if thing.is_name and not self.genders.get(thing)]
            return self.last_thing or (named[0] if len(self.last) == len(named) == 1 else NOTHING)
        if word not in _GENDERS:
            only = self.all_subjects[0] if len(self.all_subjects) == 1 else NOTHING
            return only if only.head in WORDS["body of people"] and word == "they" else THEY
        fitting = self._fitting(_GENDERS[word], () if word.endswith("self") else besides)
        if word in ("him", "her") and len(besides) == 1 and not besides[0].is_name:
            # In "his aunt gave him 3", the story stays with him.
            self.subjects.pop(besides[0], None)
            self.last = self.run = ()
        if len(self.run) == 1 and self.run[0] in fitting:
            return self.run[0]
        fitting = [person for person in fitting if person in self.subjects] or fitting
        named = [person for person in fitting if person.is_name]
        if named and not (len(self.last) == 1 and self.last[0] in fitting):
            fitting = named
        if not fitting:
            others = [person for person in self.subjects if person not in besides]
            if len(others) > 1:
                raise Refusal(f"'{word}' has nobody to refer to")
            if not others and self.first_name and not self.genders:  # "before she left, Mia ..."
                return self._name([self.first_name])
            return others[0] if others else self.last_thing or Thing(_GENDERS[word], is_name=True)
        if len(fitting) == 1:
            return fitting[0]
        at = len(self.options)
        if at >= _MOST_GUESSES or len(fitting) > _MOST_GUESSES:
            raise Refusal(f"'{word}' could mean several people")
        self.options.append(len(fitting))
        self.is_in_question.append(self.is_asking)
        return fitting[self.picks[at] if at < len(self.picks) else 0]

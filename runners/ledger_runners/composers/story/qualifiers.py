"""The words around a quantity: when, where, to whom, from whom and what for."""

from ledger_runners.composers.language.clauses import AND
from ledger_runners.composers.language.lexicon import PARTICLES, VERB_KINDS, WORDS, is_plural
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase, Verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import NOTHING, Fact, Reference, Tag, Thing
from ledger_runners.composers.story.frames import is_time
from ledger_runners.composers.story.referents import Referents

_PLACING = frozenset(["in", "on", "at", "into", "onto", "inside"])
_SLOTS = dict.fromkeys(_PLACING, "in") | {"off": "from", "": "what"}


class Qualifiers:
    """Gathers the phrases of one stretch, then applies them to its facts."""

    def __init__(self, referents: Referents, base: Fact) -> None:
        self.referents, self.base = referents, base
        self.tags: list[Tag] = []
        self.marks: set[str] = set()
        self.to: Thing | None = None
        self.source: Thing | None = None
        self.place: Thing | None = None
        self.unit_of: Thing | None = None
        self.plural: Thing | None = None
        self.verb = ""  # the latest "to build" or "mowing"
        self._prep = ""
        self._is_listed = False

    def read(self, phrase: Phrase, is_counted: bool = False) -> None:
        if isinstance(phrase, Noun):
            self._read_noun(phrase, is_counted)
        elif isinstance(phrase, Verb):
            self.verb, self._prep = phrase.lemma, ""
            if phrase.lemma not in ("be", "have"):
                self.tags.append(Tag("act", frozenset([phrase.lemma])))
            if phrase.form == "to":
                self.marks.add("to-do")
        elif phrase.kind == "mark":
            self.marks.add(phrase.text)
        elif phrase.kind == "particle":
            self.marks.add(f"particle-{phrase.text}")
        if phrase is AND:
            self.marks.add("listed")
        self._is_listed = phrase is AND

    def _read_noun(self, noun: Noun, is_counted: bool) -> None:
        prep = self._prep if self._is_listed and not noun.prep else noun.prep
        self._prep = prep
        if noun.pronoun in ("it", "them") and prep != "to":
            return
        if noun.pronoun.endswith(("self", "selves")):
            self.marks.add("self")
            return
        thing = self.referents.thing(noun, self.base.who)
        is_other = prep in ("to", "from") and any(map(thing.is_same, self.base.who))
        if noun.det == "a" and (is_other or "different" in noun.words[:-1]):
            thing = thing._replace(mods=thing.mods | {"another"})  # a zoo gets 5 from a bigger zoo
        words = thing.words - {""} | ({"without"} if prep == "without" else set())
        if prep == "into" and self.base.kind == "make":
            self.marks.add("into")
        if thing == NOTHING or (is_counted and not thing.is_person):
            if prep in ("into", "among", "between"):
                self.marks.add("into")
            return
        if noun.det == "a" and thing.family in ("time", "calendar") and prep != "without":
            self.unit_of = Thing(thing.head)
            self.tags.append(Tag("span", frozenset([thing.head])))
            return
        if is_time(noun) and prep not in ("for", "to"):
            slot = "hour" if thing.head in WORDS["time of day"] else "date"
            if self._is_listed and any(tag.slot == slot for tag in self.tags):
                self.marks.add("several")
            if prep == "by" and self.base.kind != "have":
                self.marks.add("total")  # "by Friday she had walked 19 miles" takes in Monday's
            if prep == "during":
                self.marks.add("during")
            self.tags.append(Tag(prep if prep in ("before", "after") else slot, words))
            return
        if self.verb and not prep and self.tags and self.tags[-1].slot == "act":
            if noun.det == "a" and "to-do" in self.marks:
                self.unit_of = thing._replace(mods=thing.mods - {"one"})
            if self._is_listed:
                self.tags.append(Tag("act", words))
            else:
                self.tags[-1] = Tag("act", self.tags[-1].words | words)
            return
        is_recipient = not prep and thing.is_person and self.base.kind in ("give", "loss")
        is_recipient |= not prep and self.base.kind in ("gain", "make", "put") and noun.det != "a"
        if is_recipient and thing.is_person and (noun.is_name or noun.pronoun or noun.owner):
            prep = "to"
        if not prep and thing.is_name:
            self.marks.add("bystander")
        if not prep and self.base.verb == "leave" and noun.det == "the" and not self.base.who:
            prep = "from"
        self.tags.append(Tag(_SLOTS.get(prep, prep), words))
        if noun.words and not noun.is_name and is_plural(noun.words[-1]):
            self.plural = thing
        if noun.det == "a" and prep in ("in", "on", "for", "into", "inside"):
            self.unit_of = thing._replace(mods=thing.mods - {"one"})
        if self.verb and (
            prep not in _PLACING or VERB_KINDS.get(self.verb) not in ("rest", "move")
        ):
            return
        if prep == "for" and thing.is_person and thing not in self.base.who:
            self.marks.add("for-someone")
        if self._is_listed and prep in ("to", "from", "for") and thing.is_person:
            self.marks.add("several")
        if prep == "to" or (prep == "with" and self.base.verb == "share"):
            self.to = thing
        elif prep in ("from", "off"):
            self.source = thing
        elif prep == "by" and "passive" in self.base.marks:
            self.marks.add("by")
            self.base.who = (thing,)
        elif prep in _PLACING:
            self.place = self.place or thing

    def apply(self, facts: list[Fact]) -> None:
        for fact in facts:
            fact.tags += self.tags
            fact.marks |= self.marks
            fact.to, fact.source = self.to or fact.to, fact.source or self.source
            fact.place = self.place or fact.place
            if self.unit_of and self.unit_of.head != fact.item.head:
                fact.unit_of = self.unit_of
            if "by" in self.marks:
                fact.who = self.base.who


def reference_of(phrases: list[Phrase], referents: Referents, base: Fact) -> Reference:
    """Read "than Mia", "than on Monday", "than pears" or "than he sold"."""
    reference = Reference()
    qualifiers = Qualifiers(referents, base)
    has_verb = False
    for phrase in phrases:
        if isinstance(phrase, Noun) and (phrase.is_quantity or phrase.det == "each"):
            raise Refusal("no construction reads a number after 'than'")
        if isinstance(phrase, Noun) and not (phrase.prep or has_verb or is_time(phrase)):
            is_self = phrase.pronoun and any(isinstance(p, Verb) for p in phrases)
            besides = base.who if not is_self or (len(phrases) == 2 and _is_dummy(phrases)) else ()
            thing = referents.recall(phrase) or referents.thing(phrase, besides)
            if thing != NOTHING and phrase.pronoun != "it":
                reference.things.append(thing)
        elif isinstance(phrase, Verb) and not has_verb and phrase.form != "to":
            has_verb = True
            reference.verb = "" if phrase.lemma in ("do", "be") else phrase.lemma
            reference.marks.add(phrase.tense)
        else:
            qualifiers.read(phrase)
    is_setting = "there" in base.marks and reference.things and not referents.is_asking
    reference.tags = [tag for tag in qualifiers.tags if not (is_setting and tag.slot == "in")]
    reference.place = qualifiers.place if is_setting else None
    reference.marks |= qualifiers.marks
    for particle in sorted(PARTICLES):
        if reference.verb and {particle, f"particle-{particle}"} & qualifiers.marks:
            reference.verb += f"_{particle}"
    return reference


def _is_dummy(phrases: list[Phrase]) -> bool:
    return any(isinstance(p, Verb) and p.lemma in ("do", "be", "have") for p in phrases)

"""The stretch of a clause around one quantity: "3 pens for $2 each", "and 4 on Friday"."""

from itertools import pairwise

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.language.clauses import AND
from ledger_runners.composers.language.lexicon import UNITS, VERBS, WORDS, Act
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase, Verb, is_quantity, is_word, nouns_in
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    CHANGES,
    DATES,
    NOTHING,
    Fact,
    Form,
    Mark,
    Role,
    Slot,
    Tag,
    Thing,
)
from ledger_runners.composers.story.qualifiers import Qualifiers
from ledger_runners.composers.story.quantities import Quantities
from ledger_runners.composers.story.referents import item_of

Rate = tuple[Thing, Term | None]  # what it is a rate of, and how many of those
_COUNTED = ("a", "another", "some", "all", "both")
_SHARED_MARKS = frozenset([Mark.LEFT, Mark.NOW, Mark.TOTAL, Mark.START, Mark.END])


class Segment:
    """Reads one stretch. `rate` is an "each box" that has found no quantity yet."""

    def __init__(self, quantities: Quantities, base: Fact, is_opening: bool = False) -> None:
        self.quantities, self.base = quantities, base
        self.qualifiers = Qualifiers(quantities.referents, base)
        self.rate: Rate | None = None
        self._facts: list[Fact] = []
        self._latest: int | None = None  # the fact that an "each" would make a rate
        self._has_object = is_opening

    def read(self, phrases: list[Phrase]) -> list[Fact]:
        """The facts of the stretch, each with all of its qualifiers."""
        for at, phrase in enumerate(phrases):
            following = phrases[at + 1] if at + 1 < len(phrases) else None
            if is_word(phrase, "apiece") or _is_bare_each(phrase):
                if not _tells_of_equal_shares(phrases[at:]):
                    self._read_each(following)
            elif isinstance(phrase, Noun):
                self._read_noun(phrase, phrases[at - 1] if at else None, following)
            else:
                self.qualifiers.read(phrase)
        return [self.qualifiers.on(fact) for fact in self._facts]

    def read_subjects(self, subjects: list[Noun]) -> Rate | None:
        """Take in the relative clauses of a clause's subjects, and return its "each box"."""
        for noun in subjects:
            if _is_bare_each(noun):
                self.rate = (NOTHING, None)
            elif noun.det == "each":
                self.read_per(noun)
            if noun.aside:
                self.qualifiers.read_aside(noun)
        rate, self.rate = self.rate, None
        return rate

    def _read_noun(self, noun: Noun, before: Phrase | None, following: Phrase | None) -> None:
        if self._makes_rate(noun, before):
            self.read_per(noun)
            return
        is_aside = self._has_object or self.base.has(Mark.IN_QUESTION)
        if is_aside and (noun.prep or self.qualifiers.verb):
            noun = self.quantities.as_article(noun)
        if _is_label(before, noun):
            raise Refusal("a number may be a name, and count nothing")
        if noun.is_quantity or noun.is_rest or self._is_mention(noun, following):
            self._count(noun, following)
        else:
            self.qualifiers.read(noun)

    def _makes_rate(self, noun: Noun, before: Phrase | None) -> bool:
        """ "each box", "per day", and the "a week" or "a bag" that follows "3 dollars"."""
        if noun.det == "each" or noun.prep == "per":
            return True
        if self._latest is None or noun.det != "a" or noun.prep or noun.size or noun.of:
            return False
        is_price = self._facts[self._latest].item.is_money and is_quantity(before)
        return is_price or noun.is_time or noun.head in UNITS

    def _is_mention(self, noun: Noun, following: Phrase | None) -> bool:
        """Whether an object with no number may still count: "a kite", "some pens", "pens"."""
        if noun.det == "some" and noun.words:
            return True
        is_object = not (noun.prep or self._has_object or self.qualifiers.verb or noun.is_name)
        is_recipient = _takes_object(following)  # the friend of "gave a friend 3"
        return is_object and not is_recipient and _may_count(noun, self.base)

    def _count(self, noun: Noun, following: Phrase | None) -> None:
        is_object = not (noun.prep or self._has_object or self.qualifiers.verb)
        base = self.base.but(role=Role.ASIDE, prep=self.qualifiers.verb)
        if is_object and _takes_object(following) and item_of(noun).is_person and not noun.asked:
            base = base.but(prep="to")  # "gave 3 friends 2 pens each"
        elif is_object:
            base, self._has_object = self.base, True
        facts = self.quantities.facts(noun, base)
        if noun.aside:
            self.qualifiers.read_aside(noun)
        if not facts[0].is_firm and not noun.compared and noun.det not in ("all", "both"):
            self.qualifiers.read(noun)
        self._add(facts)

    def _add(self, facts: list[Fact]) -> None:
        is_filled = facts[-1].has(Mark.CONTENT) and facts[0].form is not Form.ASKED
        if facts[0].is_firm:
            self._latest = len(self._facts) + (len(facts) - 1 if is_filled else 0)
        first = len(self._facts)
        self._facts += facts
        if self.rate and facts[0].is_firm:
            self._facts[first], self.rate = as_rate(facts[0], self.rate), None

    def read_per(self, noun: Noun) -> None:
        """Read "each box", "every 3 days", or "each of the 3 boxes", which also counts them."""
        whole = noun.of if noun.of and not noun.words else noun
        if (noun.is_plural and not noun.number) or not (noun.words or noun.of or noun.number):
            raise Refusal("cannot tell for how many things a rate holds")
        if noun.is_added or noun.is_rest or whole.is_rest:
            raise Refusal("no construction reads a rate for only some of the things")
        size = self.quantities.given(noun.number, noun) if noun.number else None
        rate = (item_of(whole), size)
        if self._latest is None:
            self.rate = rate
        else:
            self._put_rate(self._latest, rate)
        if whole.is_quantity and not size:
            self._facts += self.quantities.facts(whole, self.base.but(role=Role.ASIDE))

    def _put_rate(self, at: int, rate: Rate) -> None:
        if self._facts[at].has(Mark.CONTENT) and self._facts[at].per != rate[0] and rate[0].head:
            at = max(at - 1, 0)  # "2 boxes of 6 each day"
        if self._facts[at].item.head != rate[0].head or rate[1]:
            self._facts[at] = as_rate(self._facts[at], rate)

    def _read_each(self, following: Phrase | None) -> None:
        """A bare "each" is of the nearest other thing: "3 pens for $2 each"."""
        if isinstance(following, Noun) and following.det == "some":
            raise Refusal("cannot tell for how many things a rate holds")
        if self._latest is None:
            self.rate = (NOTHING, None)
        elif _is_content(following):
            self.rate = (self._facts[self._latest].item, None)
        elif not self._facts[self._latest].has(Mark.CONTENT):
            self._facts[self._latest] = self._of_nearest(self._facts[self._latest])

    def _of_nearest(self, fact: Fact) -> Fact:
        others = [
            other.item
            for other in self._facts
            if other is not fact and not other.per and other.item.head and other.is_firm
        ]
        per = others[-1] if others else self.qualifiers.plural
        if per is None and len(fact.who) > 1:
            return fact.marked(Mark.EACH)
        if per is None and (fact.has(Mark.PLURAL) or fact.lead in WORDS["relative"]):
            per = next(iter(fact.who), None)
        return as_rate(fact, (per or NOTHING, None))


def _may_count(noun: Noun, base: Fact) -> bool:
    if noun.is_time and not noun.is_plural:
        return False
    if (
        noun.det in _COUNTED
        or noun.compared
        or base.act is Act.SCALE
        or base.verb in VERBS["buying"]
    ):
        return True
    is_things = noun.is_plural or noun.pronoun == "them" or noun.head in {*WORDS["money"], *UNITS}
    return is_things and (base.act in CHANGES or not (noun.det or noun.owner or noun.pronoun))


def as_rate(fact: Fact, rate: Rate) -> Fact:
    """Make a fact a rate of this thing, or of this thing too."""
    per, size = rate
    if fact.per is None or (per.head and fact.per.head == per.head):
        return fact.but(per=per, per_size=size)
    if fact.also_per or size or fact.per.is_time == per.is_time:
        if not per.head or not fact.per.head:
            return fact.but(per=fact.per if fact.per.head else per)
        raise Refusal("no construction reads a rate of two things at once")
    first, second = sorted([fact.per, per], key=lambda thing: thing.is_time)
    return fact.but(per=first, also_per=second)


def _is_bare_each(phrase: Phrase) -> bool:
    if not isinstance(phrase, Noun) or phrase.det != "each":
        return False
    return not (phrase.words or phrase.of or phrase.number)


def _tells_of_equal_shares(phrases: list[Phrase]) -> bool:
    """ "each with the same number of pages" gives no rate."""
    return any(is_word(p, "equally") for p in phrases[:4]) and not any(map(is_quantity, phrases))


def _is_content(phrase: Phrase | None) -> bool:
    """What follows the "each" of "3 tins, each with 8 tacks" or "each holding 8"."""
    if isinstance(phrase, Verb):
        return not phrase.is_infinitive
    return isinstance(phrase, Noun) and phrase.prep == "with" and phrase.is_quantity


def _takes_object(following: Phrase | None) -> bool:
    if not isinstance(following, Noun) or following.prep or following.is_time:
        return False
    return following.is_quantity or following.det in ("some", "a")


def _is_label(before: Phrase | None, noun: Noun) -> bool:
    """The 5 of "delivers parcel 5"."""
    if not isinstance(before, Noun) or not noun.number or noun.words or noun.prep or noun.of:
        return False
    is_bare = not (before.det or before.owner or before.is_someone or before.is_quantity)
    return is_bare and not before.is_time and not before.is_plural


def split_list(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Cut at each "and" that brings a new quantity."""
    parts: list[list[Phrase]] = [[]]
    for phrase in phrases:
        if phrase is AND:
            parts.append([])
        elif parts[-1] and _lacks_comma(parts[-1][-1], phrase):
            parts.append([phrase])
        else:
            parts[-1].append(phrase)
    segments = parts[:1]
    for part in parts[1:]:
        if _is_new_quantity(part, segments[-1]):
            segments.append(part)
        else:
            segments[-1] += [AND, *part]
    return segments


def _lacks_comma(before: Phrase, phrase: Phrase) -> bool:
    """ "9 cups of water 3 cups of milk" """
    if not (isinstance(before, Noun) and isinstance(phrase, Noun)):
        return False
    return bool(before.number and phrase.number and before.head) and (phrase.prep, phrase.head) == (
        "",
        before.head,
    )


def _is_new_quantity(part: list[Phrase], before: list[Phrase]) -> bool:
    nouns, has_number = nouns_in(part), any(map(is_quantity, part))
    if not nouns or is_word(part[0], "apiece") or (nouns[0].det, nouns[0].prep) == ("each", ""):
        return False
    first = nouns[0]
    if first.prep in ("with", "at", "for"):
        return has_number and any(noun.prep for noun in nouns_in(before) if noun.number)
    if first.is_name and not first.prep and has_number:
        raise Refusal("a clause has lost its verb")
    return has_number or first.is_rest or first.det in ("a", "some", "another")


def share_qualifiers(segments: list[list[Fact]], base: Fact) -> list[Fact]:
    """In "3 hens and 4 ducks in each pen", the words at the end cover both."""
    segments = list(filter(None, segments))
    for earlier, later in pairwise(segments):
        if _lists_contents(earlier, later[0]):
            earlier[-1] = earlier[-1].but(per=later[0].per)
            later[0] = later[0].but(role=Role.ASIDE, segment=earlier[-1].segment)
        later[0] = _with_leading(earlier[0], later[0], len(base.tags))
    facts = [fact for segment in segments for fact in segment]
    last = next((f for f in segments[-1] if f.role is Role.OBJECT), None) if facts else None
    if last is None:
        return facts
    shared = [_with_trailing(f, last, len(one), base) for one in segments[:-1] for f in one]
    return shared + segments[-1]


def _lists_contents(earlier: list[Fact], fact: Fact) -> bool:
    """ "7 tables, with 4 women and 2 men at each table" """
    is_content = earlier[-1].prep == "with" and not earlier[-1].per and len(earlier) > 1
    return is_content and fact.per is not None and fact.per.head in ("", earlier[0].item.head)


def _with_leading(earlier: Fact, later: Fact, shared: int) -> Fact:
    """In "$5 in her bank in May and $8 in June", only the time changes."""
    own = {tag.slot for tag in later.tags[shared:]}
    if not own or not own <= DATES & {tag.slot for tag in earlier.tags}:
        return later
    tags = [tag for tag in earlier.tags[shared:] if tag.slot in (Slot.IN, Slot.TO)]
    return later.but(tags=(*later.tags, *tags), place=earlier.place, to=earlier.to)


def _with_trailing(fact: Fact, last: Fact, beside: int, base: Fact) -> Fact:
    own = [tag for tag in fact.tags[len(base.tags) :] if tag.slot is not Slot.WHAT]
    shared = [tag for tag in last.tags[len(base.tags) :] if _is_shared(tag, own)]
    fact = fact.but(tags=(*fact.tags, *shared), marks=fact.marks | last.marks & _SHARED_MARKS)
    if last.per and last.per.is_time and not fact.per and fact.item.head == last.item.head:
        raise Refusal("cannot tell how far 'each' reaches")
    if last.also_per and not fact.also_per and fact.item.head == last.item.head:
        raise Refusal("cannot tell how far 'each' reaches")
    if own or beside > 1:
        return fact
    fact = fact.but(to=fact.to or last.to, source=fact.source or last.source)
    return _with_trailing_rate(fact.but(place=last.place), last)


def _is_shared(tag: Tag, own: list[Tag]) -> bool:
    if tag.slot in (Slot.EXTENT, Slot.WHAT) or any(tag.slot is other.slot for other in own):
        return False
    return tag.slot is Slot.DATE or not own


def _with_trailing_rate(fact: Fact, last: Fact) -> Fact:
    if fact.per or not last.per or last.has(Mark.CONTENT) or fact.item.head == last.per.head:
        return fact
    if last.item.head in WORDS["place for one"]:
        return fact  # "90 scouts and 30 seats on each bus"
    if fact.item == last.item or not last.item.head:
        raise Refusal("cannot tell how far 'each' reaches")
    return fact.but(per=last.per, per_size=last.per_size)

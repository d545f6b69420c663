"""One noun phrase to the facts that it holds: "3 boxes of 12 pens" is a count and a rate."""

from collections.abc import Callable

from ledger_runners.composers.arithmetic.terms import Term, constant
from ledger_runners.composers.language.lexicon import UNITS, WORDS, is_plural, noun_key
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase
from ledger_runners.composers.language.tokens import Token
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import NOTHING, Fact, Thing
from ledger_runners.composers.story.referents import Referents


class Quantities:
    def __init__(self, referents: Referents) -> None:
        self.referents = referents
        self.givens: dict[Token, Term] = {}
        self.pieces: set[str] = set()  # what the text has "pieces of"

    def given(self, number: Token, noun: Noun) -> Term:
        word = noun.words[-1] if noun.words else ""
        term = self.givens[number] = Term("given", value=number.value, cue=number.text, noun=word)
        return term

    def item(self, noun: Noun) -> Thing:
        """What is counted. Its owner is no part of it, and "pieces of candy" are candy."""
        thing = self.referents.thing(noun, is_item=True)

        if thing.head == "piece" and thing.stuff:
            self.pieces.add(thing.stuff)
            return Thing(thing.stuff, thing.mods - {thing.stuff})
        return thing

    def facts(self, noun: Noun, new: Callable[[Term, Thing], Fact]) -> list[Fact]:
        """The phrase's own fact comes first."""
        inner = noun.of
        if inner and inner.det == "each" and (noun.number or not noun.words):
            raise Refusal("no construction reads 'of each'")
        if inner and inner.is_quantity and noun.words:
            return self._filled(noun, inner, new)
        if inner and inner.det == "some" and noun.det == "a":
            return self.facts(inner, new)  # "a box of some pens"
        if noun.size:
            return self._sized(noun, noun.size, new)
        fact = new(Term("unknown"), self.item(noun))
        found = [fact]
        fact.amount.noun = noun.words[-1] if noun.words else ""
        is_part = inner is not None and not noun.words and inner.det != "a"
        if is_part and inner:
            self._read_whole(fact, inner, found, new)
        if noun.owner:
            fact.marks.add("partitive")
            self._read_owner(fact, noun.owner, noun)
        if noun.det == "the" and not noun.number:
            fact.marks.add("the")
        if noun.asked:
            fact.marks.add("asked")
            fact.compared = noun.compared
        elif noun.is_rest and not noun.number:
            fact.marks.add("rest")
        elif noun.number:
            self._read_number(fact, noun, noun.number, is_part)
        elif noun.det in ("all", "both"):
            fact.stated = constant(1)
            fact.marks.add("fraction")
        elif noun.det in ("a", "another"):
            fact.amount = constant(1, fact.amount.noun)
            fact.marks.add("soft")
        else:
            fact.marks |= {"vague"} if noun.det == "some" else {"vague", "bare"}

        if noun.is_added or (noun.compared == "more" and not noun.asked):
            fact.marks.add("more")
        if noun.is_total:
            fact.marks.add("total")
        if noun.is_rest and noun.number:
            fact.marks.add("stated-rest")
        return found

    def _read_number(self, fact: Fact, noun: Noun, number: Token, is_part: bool) -> None:
        given = self.given(number, noun)
        is_fraction = number.kind == "fraction" or (is_part and number.value < 1 and number.value)
        if noun.det == "allbut":
            fact.stated = given
            fact.marks |= {"fraction", "all-but"}
        elif noun.compared:
            fact.compared, fact.stated = noun.compared, given
            if number.text.endswith("%") or (number.kind == "fraction" and not fact.item.family):
                fact.marks.add("in-proportion")
        elif is_fraction and (is_part or not noun.words) and not (noun.of and noun.of.det == "a"):
            fact.stated = given
            fact.marks.add("fraction")
        elif number.kind == "multiple" or number.text.endswith("%"):
            raise Refusal(f"no construction reads '{number.text}' here")
        elif number.text == "half" and fact.item.head not in UNITS:
            raise Refusal("no construction reads 'half' here")
        else:
            fact.amount = given
            if noun.det in ("the", "all") or noun.owner:
                fact.marks.add("definite")

    def _read_whole(
        self, fact: Fact, whole: Noun, found: list[Fact], new: Callable[[Term, Thing], Fact]
    ) -> None:
        """ "3 of them", "3 of Mia's pens", "3 of her 10 pens", "half of the rest" """
        fact.marks.add("partitive")
        if whole.is_rest:
            fact.marks.add("of-rest")
        if whole.owner or whole.pronoun == "hers":
            self._read_owner(fact, whole.owner or whole, whole)
        if whole.number:
            if whole.number.kind != "number" or whole.of:
                raise Refusal("no construction reads a part of a part")
            stock = new(self.given(whole.number, whole), fact.item)
            stock.marks = {"whole", "definite"}
            found.append(stock)

    def _read_owner(self, fact: Fact, owner: Noun, owned: Noun) -> None:
        fact.marks.add("owned")
        if owner.pronoun in ("my", "your") or not owner.pronoun:
            owners = [self.referents.thing(owner)]
        else:
            owners = self.referents.possible_owners(owner.pronoun)
        if "own" in owned.words or (owners and set(owners) <= set(fact.who)):
            fact.marks.add("own")
        elif len(owners) == 1:
            fact.source = owners[0]
        elif set(owners) & set(fact.who):
            fact.marks.add("maybe-own")

    def _filled(self, noun: Noun, inner: Noun, new: Callable[[Term, Thing], Fact]) -> list[Fact]:
        """ "a box of 12 pens", "3 boxes of 12", "groups of 4" """
        if (
            not inner.number
            or inner.compared not in ("", "more")
            or inner.size
            or inner.number.kind != "number"
        ):
            raise Refusal(f"cannot read what follows '{noun.words[-1]} of'")
        noun.of = None
        outer = self.facts(noun, new)[0]
        noun.of = inner
        content = self.facts(inner, new)[0]
        if is_plural(noun.words[-1]) or noun.det == "each":
            content.per, content.role = outer.item, "aside"
            content.marks.add("static")
            return [outer, content] if noun.number or noun.asked else [content]
        if noun.number and noun.number.value != 1:
            raise Refusal(f"cannot read '{noun.number.text} {noun.words[-1]} of'")
        content.unit_of = outer.item
        content.marks |= outer.marks & {"more"} | {"wrapped"}
        if noun.number:
            self.givens[noun.number].op = "constant"
            outer.marks.add("soft")
        outer.marks.add("container")
        return [content, outer] if "soft" in outer.marks else [content]

    def _sized(self, noun: Noun, size: Noun, new: Callable[[Term, Thing], Fact]) -> list[Fact]:
        """ "3 five-pound bags", "a 20 dollar bill" """
        assert size.number
        if not noun.words:
            raise Refusal(f"cannot read 'a {size.number.text} {size.words[0]}'")
        noun.size = None
        outer = self.facts(noun, new)[0]
        noun.size = size
        stuff = outer.item.stuff
        measure = Thing(noun_key(size.words[0]), frozenset([stuff] if stuff else []), stuff)
        content = new(self.given(size.number, size), measure)
        if noun.number or noun.asked or is_plural(noun.words[-1]):
            content.per, content.role = outer.item, "aside"
            content.marks.add("static")
            return [outer, content] if noun.number or noun.asked else [content]
        if noun.words[0] == "worth":
            raise Refusal("cannot tell what a price is the price of")
        content.unit_of = outer.item
        content.marks |= {"size", "wrapped"}
        return [content]


def is_per(noun: Noun) -> bool:
    """ "each box", "per day", or the "a week" of "3 dollars a week"."""
    if noun.det == "each" or noun.prep == "per":
        return True
    head = noun_key(noun.words[-1]) if noun.words else ""
    is_measure = (head in UNITS and UNITS[head].family != "coin") or head in WORDS["time"]
    return noun.det == "a" and not noun.prep and is_measure and not noun.size


def is_rate_of(noun: Noun, latest: Fact | None, before: Phrase) -> bool:
    """Whether it makes a rate, as "a bag" does only after a price."""
    if latest is None:
        return noun.det == "each" or noun.prep == "per"
    is_price = latest.item.family == "money" and latest.kind != "give" and not latest.per
    is_bare = noun.det == "a" and len(noun.words) == 1 and not (noun.prep or noun.of or noun.size)
    return is_per(noun) or (
        is_price and is_bare and isinstance(before, Noun) and bool(before.number)
    )


def is_content(following: list[Phrase]) -> bool:
    """What follows the "each" of "3 tins, each with 8 tacks"."""
    return any(isinstance(p, Noun) and p.prep == "with" and p.number for p in following)


def read_floating_each(
    latest: Fact | None, found: list[Fact], plural: Thing | None, base: Fact
) -> None:
    """ "3 pens for $2 each": each of the nearest other thing."""
    if latest and latest.per and latest.per.family:
        raise Refusal("no construction reads a rate of two things at once")
    if latest is None or latest.per:
        base.per = base.per or (None if latest else NOTHING)
        return
    others = [fact for fact in found if fact is not latest and not fact.per]
    if others:
        latest.per = others[-1].item
    elif plural:
        latest.per = plural
    elif len(base.who) > 1:
        latest.marks.add("each-of-them")
    elif "plural" in base.marks or "relative" in base.marks:
        latest.per = base.who[0]
    else:
        latest.per = NOTHING

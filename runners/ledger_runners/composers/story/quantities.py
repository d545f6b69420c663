"""One noun phrase to the facts that it holds: "3 boxes of 12 pens" is a count and a rate."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, constant, unknown
from ledger_runners.composers.language.lexicon import UNITS, WORDS, singular
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.tokens import Pos, Token
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Form, Mark, Role, Slot, Tag, Thing
from ledger_runners.composers.story.qualifiers import reference_of
from ledger_runners.composers.story.referents import Referents, item_of

_FORMS = {"a": Form.ONE, "another": Form.ONE, "some": Form.SOME}
_FORMS |= {"all": Form.FRACTION, "both": Form.FRACTION}


class Quantities:
    """Reads noun phrases, and keeps the term that each number of the text became."""

    def __init__(self, referents: Referents) -> None:
        self.referents = referents
        self.givens: dict[Token, Term] = {}

    def given(self, number: Token, noun: Noun) -> Term:
        """The term for a number of the text."""
        word = noun.words[-1] if noun.words else ""
        self.givens[number] = Term("given", value=number.value, cue=number.text, noun=word)
        return self.givens[number]

    def as_article(self, noun: Noun) -> Noun:
        """The "one" of "one box holds 6" counts nothing."""
        if noun.number is None or noun.number.text != "one" or not noun.words:
            return noun
        self.givens[noun.number] = constant(1)
        return replace(noun, number=None, det="a", words=["one", *noun.words])

    def facts(self, noun: Noun, base: Fact) -> list[Fact]:
        """The facts of a phrase, each with what `base` says of the clause."""
        inner = noun.of
        if inner and inner.det == "each":
            raise Refusal("no construction reads 'of each'")
        if inner and noun.words and (inner.is_quantity or inner.det == "some"):
            return self._wrapped(replace(noun, of=None), self.facts(inner, base)[0], base)
        if noun.size:
            return self._sized(noun, noun.size, base)
        fact = self._plain(noun, base)
        if inner and not noun.words and inner.det != "a":
            return self._part(fact, inner, base)
        return [self._owned(fact, noun)]

    def _plain(self, noun: Noun, base: Fact) -> Fact:
        word = noun.words[-1] if noun.words else ""
        fact = base.but(
            amount=unknown(word),
            item=item_of(noun),
            form=_form(noun),
            marks=base.marks | _marks(noun),
            prep=noun.prep or base.prep,
            compared=noun.compared,
            than=reference_of(noun.than, self.referents, base) if noun.than else None,
        )
        if noun.extent:
            fact = fact.but(tags=(*fact.tags, Tag(Slot.EXTENT, frozenset([noun.extent]))))
        if fact.form is Form.ONE:
            return fact.but(amount=constant(1, word))
        if fact.form is Form.NUMBER and noun.number:
            return fact.but(amount=self.given(noun.number, noun))
        if noun.number:
            return fact.but(stated=self.given(noun.number, noun))
        return fact.but(stated=constant(1)) if fact.form is Form.FRACTION else fact

    def _part(self, fact: Fact, whole: Noun, base: Fact) -> list[Fact]:
        """ "3 of them", "3 of Mia's pens", "3 of her 10 pens", "half of the rest" """
        fact = self._owned(fact.marked(Mark.PARTITIVE), whole)
        if whole.is_rest:
            fact = fact.marked(Mark.OF_REST)
        if not whole.is_quantity:
            return [fact]
        if not whole.number or whole.number.pos is not Pos.NUMBER or whole.compared:
            raise Refusal("no construction reads a part of a part")
        stock = fact.but(amount=self.given(whole.number, whole), form=Form.NUMBER, stated=None)
        return [fact, stock.but(marks=frozenset([Mark.WHOLE, Mark.DEFINITE]))]

    def _owned(self, fact: Fact, noun: Noun) -> Fact:
        """Whose things they are: the subject's own, or someone else's."""
        if noun.owner is None:
            return fact
        fact = fact.marked(Mark.PARTITIVE)
        sure = self.referents.owner(noun.owner)
        owners = self.referents.possible(noun.owner.pronoun) or ([sure] if sure else [])
        if "own" in noun.words or set(owners) <= set(fact.who):
            return fact.marked(Mark.OWN)
        if len(owners) == 1:
            return fact.but(source=owners[0])
        return fact.marked(Mark.OWN) if set(fact.who) & set(owners) and _is_named(fact) else fact

    def _sized(self, noun: Noun, size: Noun, base: Fact) -> list[Fact]:
        """ "3 five-pound bags", "a 20 dollar bill" """
        if not noun.words or not size.number:
            raise Refusal(f"cannot tell what is measured in '{size.words[0]}'")
        stuff = item_of(noun).stuff
        content = base.but(
            amount=self.given(size.number, size),
            item=Thing(singular(size.words[0]), frozenset([stuff]) - {""}, stuff),
            form=Form.NUMBER,
        )
        return self._wrapped(replace(noun, size=None), content.marked(Mark.SIZE), base)

    def _wrapped(self, noun: Noun, content: Fact, base: Fact) -> list[Fact]:
        """ "a box of 12 pens" is 12 pens; "3 boxes of 12" and "boxes of 12" give a rate."""
        outer = self._plain(noun, base)
        if content.compared not in ("", "more") or content.form is Form.FRACTION:
            raise Refusal(f"cannot read what follows '{noun.words[-1]} of'")
        if noun.is_plural or noun.number or noun.asked or noun.det == "each":
            content = content.but(per=outer.item, role=Role.ASIDE).marked(Mark.CONTENT)
            return [outer, content] if outer.is_firm else [content]
        content = content.but(unit_of=outer.item, wrapper=outer.item.head, prep=outer.prep)
        return [content.marked(*outer.marks & {Mark.MORE})]


def _is_named(fact: Fact) -> bool:
    return any(who.is_name for who in fact.who)


def _form(noun: Noun) -> Form:
    if noun.asked:
        return Form.ASKED
    if noun.number:
        return _form_of_number(noun, noun.number)
    if noun.is_rest:
        return Form.REST
    is_vague = noun.compared or (noun.det == "another" and noun.is_plural)
    return Form.SOME if is_vague else _FORMS.get(noun.det, Form.BARE)


def _form_of_number(noun: Noun, number: Token) -> Form:
    if noun.det == "allbut":
        return Form.ALL_BUT
    if noun.compared:
        return Form.COMPARED
    is_measure = noun.head in UNITS or bool(noun.of and noun.of.det == "a")
    is_share = number.pos is Pos.FRACTION or (bool(noun.of) and 0 < number.value < 1)
    if is_share and not (noun.words or is_measure or noun.is_rest):
        return Form.FRACTION
    is_worded = number.text.endswith("%") or (number.text == "half" and not is_measure)
    if number.pos is Pos.MULTIPLE or is_worded:
        raise Refusal(f"no construction reads '{number.text}' here")
    return Form.NUMBER


def _marks(noun: Noun) -> set[Mark]:
    shown = {
        Mark.MORE: noun.is_added,
        Mark.TOTAL: noun.is_total,
        Mark.OF_REST: noun.is_rest and noun.is_quantity,
        Mark.DEFINITE: noun.det in ("the", "all") or noun.owner is not None,
        Mark.EQUALLY: "equal" in noun.words or "equal-sized" in noun.words,
        Mark.ENTIRE: not WORDS["entire"].isdisjoint(noun.words),
    }
    return {mark for mark, is_shown in shown.items() if is_shown}

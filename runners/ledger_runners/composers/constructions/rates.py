"""Rates: "6 in each box" turns a count of boxes into a count of what they hold."""

from ledger_runners.composers.arithmetic.terms import Term, across
from ledger_runners.composers.constructions import units
from ledger_runners.composers.constructions.stock import asks_rest, stock
from ledger_runners.composers.constructions.working import Construction, Working, own
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import KINDS, NOUN_GENDERS, VERBS, WORDS, Act
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    Fact,
    Form,
    Mark,
    Role,
    Slot,
    Tag,
    Thing,
    counting,
    words_of,
)
from ledger_runners.composers.story.prices import as_payment, is_currency
from ledger_runners.composers.story.rating import has_host

_STATIC = frozenset([Act.HAVE, Act.MEASURE, Act.NEED, Act.REST])
_PAID_FOR = VERBS["buying"] | VERBS["selling"] | VERBS["paying"] | VERBS["labour"]
_MOST_PROPORTIONS = 8
_WHICH = "cannot tell which of the counts a rate applies to"


def apply_rates(work: Working, item: Thing, chain: tuple[str, ...] = ()) -> None:
    """Replace each rate of this item by the counts that follow from it.

    `chain` holds the things whose rates are not to be applied: those being worked out already.
    """
    _apply_all(work, item, chain)
    units.convert_all(work, item)


def _apply_all(work: Working, item: Thing, chain: tuple[str, ...]) -> None:
    pers = {
        f: f.per.head for f in work.facts if f.per and _gives(f, item) and f.per.head not in chain
    }
    for per in sorted(set(pers.values()) - {"", item.head}):
        _apply_all(work, Thing(per), (*chain, item.head, per))
    for rate in pers:
        if rate in work.facts and (counts := _own_counts(work, rate, list(pers))):
            _apply(work, rate, counts)
    if any(rate.also_per and rate not in work.facts for rate in pers):
        _apply_all(work, item, chain)  # a rate of two things has become a rate of one


def _gives(rate: Fact, item: Thing) -> bool:
    return item.counts(rate.item) or units.is_convertible(rate.item, item)


def counts_for(work: Working, per: Thing) -> list[Fact]:
    """The facts that count what a rate is a rate of, under that name or a near one."""
    plain = own([fact for fact in work.facts if not fact.per])
    found = [fact for fact in plain if per.counts(fact.item) or _converts(fact, per)]
    told = [fact for fact in found if not {Mark.IN_QUESTION, Mark.DEFINITE} <= fact.marks]
    found = told or found or _near_counts(plain, per)
    if per.is_person and any(_leaves_someone_out(per, fact) for fact in found):
        raise Refusal("cannot tell whether the people counted are all the people there are")
    return _without_sources(work, found, per)


def _without_sources(work: Working, counts: list[Fact], per: Thing) -> list[Fact]:
    """After "5 days a week", a week has given its days, and does not count as 7 more."""
    if not any(fact.is_derived and per.counts(fact.item) for fact in counts):
        return counts
    return [fact for fact in counts if per.counts(fact.item) or fact.amount not in work.rated]


def _converts(count: Fact, per: Thing) -> bool:
    """A week has 7 days for a daily rate, but nobody does a thing in all of its 168 hours."""
    is_round_the_clock = (
        count.item.head in WORDS["whole unit"] and per.head not in WORDS["whole unit"]
    )
    return units.is_convertible(count.item, per) and not is_round_the_clock


def _near_counts(facts: list[Fact], per: Thing) -> list[Fact]:
    if per.head in NOUN_GENDERS:
        return []
    if wider := [fact for fact in facts if fact.item.counts(per) and not per.mods]:
        return wider
    people = [fact for fact in facts if {per.head, fact.item.head} <= KINDS["person"]]
    if len({fact.item.head for fact in people}) == 1:
        return people
    return [f for f in facts if f.item.head in WORDS["occasion"] and per.head in (f.verb, "go")]


def _leaves_someone_out(per: Thing, count: Fact) -> bool:
    """After "Mia goes with 3 friends", "each person" takes in Mia too."""
    if per.head == count.item.head:
        return False
    is_hosted = count.prep in ("", "with") and any(who.is_person for who in count.who)
    return has_host(count) or (per.head == "person" and is_hosted) or count.has(Mark.SELF)


def _own_counts(work: Working, rate: Fact, rates: list[Fact]) -> list[Fact]:
    """The counts that this rate applies to, where there are several rates or several counts."""
    assert rate.per
    counts = [fact for fact in counts_for(work, rate.per) if fact.item.head != rate.item.head]
    counts = [fact for fact in counts if fact.form is not Form.BARE] or counts
    rivals = [other for other in rates if other is not rate and _is_rival(other, rate)]
    if any(_goes_with(count, rate) for count in counts):
        return _told_with(rate, counts, rivals)
    named = _of_variety(rate.per, counts, rivals) if rate.per.mods else None
    return _unclaimed(rate, counts, rivals) if named is None else named


def _told_with(rate: Fact, counts: list[Fact], rivals: list[Fact]) -> list[Fact]:
    """What is said of the boxes that someone has holds for later boxes too."""
    beside = [fact for fact in counts if _goes_with(fact, rate)]
    is_generic = rate.is_state and beside[0].is_state and not (rivals or rate.item.family)
    return counts if is_generic else beside


def _unclaimed(rate: Fact, counts: list[Fact], rivals: list[Fact]) -> list[Fact]:
    free = [fact for fact in counts if not any(_goes_with(fact, rival) for rival in rivals)]
    if any(_is_alternative(rate, rival) or len(free) > 1 for rival in rivals):
        raise Refusal("cannot tell which count goes with which rate")
    if len({(f.has(Mark.IN_QUESTION), rate.item.head in f.tagged(Slot.ACT)) for f in free}) > 1:
        raise Refusal(_WHICH)
    return free


def _is_rival(other: Fact, rate: Fact) -> bool:
    assert other.per and rate.per
    return (other.per.head, other.item.head) == (rate.per.head, rate.item.head)


def _goes_with(count: Fact, rate: Fact) -> bool:
    is_antecedent = rate.lead in WORDS["relative"] and count.clause == rate.clause - 1
    return is_antecedent or count.is_beside(rate)


def _of_variety(per: Thing, counts: list[Fact], rivals: list[Fact]) -> list[Fact] | None:
    """The counts of "each big box". None if the modifier tells no counts apart."""
    told = per.mods & words_of(counts)
    if told and any(rival.per and rival.per.mods > per.mods for rival in rivals):
        raise Refusal("cannot tell which count goes with which rate")
    if told:
        return [fact for fact in counts if told <= fact.words]
    has_others = any(rival.per != per for rival in rivals) or any(f.item.mods for f in counts)
    return [] if has_others else None


def _is_alternative(rate: Fact, rival: Fact) -> bool:
    """ "$8 for adults and $5 for children" exclude each other; morning and evening rates add up."""
    if (rate.item, rate.who, rate.verb) != (rival.item, rival.who, rival.verb):
        return False
    return not {tag.slot for tag in set(rate.tags) ^ set(rival.tags)} & {Slot.HOUR, Slot.ACT}


def _apply(work: Working, rate: Fact, counts: list[Fact]) -> None:
    """What a box holds follows each box; what is done each day is done on all the days."""
    assert rate.per
    if len(counts) > 1 and any(count.has(Mark.LEFT, Mark.NOW, Mark.TOTAL) for count in counts):
        raise Refusal(_WHICH)
    if any(count.item.mods & WORDS["unfilled"] - rate.per.mods for count in counts):
        raise Refusal(_WHICH)
    if any(
        count.item.stuff == rate.item.head for count in counts
    ):  # "packs of gum", "packs of mints"
        counts = work.pass_over(counts, [f for f in counts if f.item.stuff in ("", rate.item.head)])
    work.rated.update(count.amount for count in counts)
    work.constructions.add(Construction.RATE)
    derived: dict[Fact, list[Fact]] = {rate: []}
    if _follows_each(work, rate, counts):
        derived |= {count: [count, _content(work, rate, count)] for count in counts}
    else:
        derived[rate] = [_done_for_all(work, rate, counts)]
    work.facts[:] = [found for fact in work.facts for found in derived.get(fact, [fact])]


def _follows_each(work: Working, rate: Fact, counts: list[Fact]) -> bool:
    assert rate.per
    if rate.also_per or (rate.per.is_time and rate.role is not Role.ASIDE):
        return False
    if any(count.has(Mark.NOT) or count.act is Act.TASK for count in counts[1:]):
        return False
    if len(counts) > 1 and asks_rest(work) and not work.question.is_state:
        return False
    is_priced = rate.verb in VERBS["selling"] | VERBS["lasting"] and not rate.per.is_person
    return rate.act in _STATIC or rate.role is Role.ASIDE or is_priced


def _product(rate: Fact, count: Term) -> Term:
    if rate.stated:
        raise Refusal("no construction reads a comparison or a fraction of a rate")
    product = across("multiply", count, rate.amount, "each", rate.amount.noun)
    if rate.per_size:
        product = across("divide", product, rate.per_size, "each", rate.amount.noun)
        product.is_whole = not rate.item.family
    return product


def in_unit(work: Working, count: Fact, per: Thing) -> Fact:
    if not units.is_convertible(count.item, per):
        return count
    amount = units.converted(work, count.amount, count.item, per)
    return count.but(amount=amount, item=count.item._replace(head=per.head))


def _done_for_all(work: Working, rate: Fact, counts: list[Fact]) -> Fact:
    assert rate.per
    times = stock(work, [in_unit(work, count, rate.per) for count in counts], rate)
    fact = rate.but(
        amount=_product(rate, times),
        per=rate.also_per,
        per_size=None,
        also_per=None,
        marks=rate.marks - {Mark.TOTAL, Mark.LEFT},
        tags=(*rate.tags, Tag(Slot.ASIDE, frozenset(words_of(counts) | rate.per.words))),
        who=tuple(who for who in rate.who if who.head not in (rate.per.head, "")),
        mood=counts[0].mood if rate.mood is Mood.CAN else rate.mood,
        is_derived=True,
    )
    return fact


def _content(work: Working, rate: Fact, count: Fact) -> Fact:
    """The count of boxes, retold as a count of what they hold or cost."""
    assert rate.per
    if count.form is Form.FRACTION and count.role is Role.ASIDE:
        raise Refusal("no construction reads a rate of a part")
    words = count.item.words | rate.words - {rate.verb}
    fact = count.but(
        amount=_product(rate, in_unit(work, count, rate.per).amount),
        item=rate.item._replace(
            mods=rate.item.mods | (set() if rate.item.family else count.item.mods)
        ),
        form=Form.NUMBER,
        stated=None,
        compared="",
        than=None,
        marks=count.marks - {Mark.TOTAL, Mark.DEFINITE}
        | ({Mark.CONTENT} if rate.role is Role.ASIDE else set()),
        tags=(*count.tags, Tag(Slot.FOR if is_currency(rate.item) else Slot.ASIDE, words)),
        also_verbs=frozenset([rate.verb]),
        role=Role.SUBJECT if count.has(Mark.AGENT) else count.role,
        is_derived=True,
    )
    return _as_value(rate, fact)


def _as_value(rate: Fact, fact: Fact) -> Fact:
    """What things cost, take or need is not something that their holder has."""
    is_price = is_currency(rate.item)
    is_aside = rate.role is Role.ASIDE
    if (is_aside and not is_price) or (rate.is_state and not is_aside):
        return fact
    if rate.verb in VERBS["selling"] and fact.verb not in VERBS["buying"]:
        fact = fact.but(verb=rate.verb)
    if is_price and fact.verb in _PAID_FOR:
        return as_payment(fact)
    tags = (*fact.tags, Tag(Slot.ASIDE, frozenset([fact.verb])))
    return fact if rate.has(Mark.CONTENT) else fact.but(verb=rate.verb, act=Act.MEASURE, tags=tags)


def read_proportions(work: Working) -> None:
    """ "3 pens cost $6" is a rate when the question brings another number of pens or dollars."""
    posed = [f for f in work.facts if (f.has(Mark.IN_QUESTION) or f.lead == "if") and not f.per]
    asked = [f for f in work.facts if _gives(f, work.question.item) and f.form is Form.NUMBER]
    for fact in asked[:_MOST_PROPORTIONS]:
        pair = [other for other in work.facts if other.is_beside(fact) and other is not fact]
        if len(pair) == 1 and _is_proportion(fact, pair[0], posed):
            _make_proportion(work, fact, pair[0])


def _make_proportion(work: Working, fact: Fact, other: Fact) -> None:
    is_crew = other.has(Mark.AGENT) or other.role is Role.SUBJECT or other.item.is_person
    if is_crew and fact.item.is_time:
        raise Refusal("more hands may take less time")
    size = other.amount if other.form is Form.NUMBER else None
    rate = fact.but(per=other.item, per_size=size, role=Role.OBJECT)
    work.facts[:] = [rate if f is fact else f for f in work.facts if f is not other]
    work.constructions.add(Construction.PROPORTION)


def _is_proportion(fact: Fact, other: Fact, posed: list[Fact]) -> bool:
    if fact.per or other.per or other.stated or other.is_vague or other.item.head == fact.item.head:
        return False
    if fact.has(Mark.IN_QUESTION) and fact.lead != "if":
        return False
    later = [f for f in posed if f.clause != fact.clause and _gives(f, other.item)]
    return bool(later) and later[0].amount.value != other.amount.value


def cancel_common_rate(work: Working) -> None:
    """If the question and every count are for each day, "each day" can be left out of all."""
    question = work.question
    facts = [fact for fact in work.facts if question.item.counts(fact.item)]
    per = question.per or (facts[0].per if facts and question.than else None)
    if (
        per is None
        or len(facts) < 2
        or any(f.per != per or f.per_size or f.also_per for f in facts)
    ):
        return
    if not per.mods and not counting(work.facts, per):
        work.facts[:] = [fact.but(per=None) if fact in facts else fact for fact in work.facts]
        work.story = work.story.but(question=question.but(per=None))

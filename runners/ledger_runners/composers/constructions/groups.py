"""Equal groups: how many in each, how many groups, and how many are left over."""

from ledger_runners.composers.arithmetic.terms import Term, across, constant, subtract, walk
from ledger_runners.composers.constructions import rates, selection, units
from ledger_runners.composers.constructions.stock import asks_rest, is_shared_last, sharer, stock
from ledger_runners.composers.constructions.working import Construction, Working
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import KINDS, VERBS, WORDS, Act
from ledger_runners.composers.refusal import Refusal, Unsolvable
from ledger_runners.composers.story.facts import (
    DATES,
    TIMES,
    Fact,
    Form,
    Mark,
    Role,
    Slot,
    Thing,
    counting,
)
from ledger_runners.composers.story.prices import is_price
from ledger_runners.composers.story.rating import asks_of_last

_YIELDING = frozenset([Act.GAIN, Act.MAKE, Act.GIVE, Act.TASK])
_SHARER = "cannot tell whether the one who shares gets a share"


def check_words(work: Working) -> None:
    """Where there are no facts to choose among, the question may bring in nothing new."""
    question, scene = work.question, work.story.scene
    if len(question.who) == 1 and any(set(f.who) > set(question.who) for f in work.facts):
        raise Refusal("cannot tell one person's share of what several did")
    new = question.tagged(*Slot) - scene - WORDS["harmless"] - WORDS["idle"]
    if pointed := new & (question.tagged(*TIMES) | WORDS["ordinal"]):
        raise Refusal(f"nothing is said of '{min(pointed)}'")
    if new:
        work.doubts.add(Doubt.NEW_WORD)
    if question.has(Mark.START) or question.than:
        raise Refusal("no construction reads this question here")


def _shared_stock(work: Working, item: Thing, user: Fact) -> Term:
    rates.apply_rates(work, item, (user.per.head,) if user.per else ())
    facts = counting(work.facts, item) or rates.counts_for(work, item)
    facts = selection.of_variety(
        work, item, [fact for fact in facts if fact.is_firm or facts[0].is_firm]
    )
    if len(facts) > 1:
        facts = _narrowed_stock(work, [fact for fact in facts if fact.form is not Form.BARE])
    return stock(work, facts, user)


def _narrowed_stock(work: Working, facts: list[Fact]) -> list[Fact]:
    if len({fact.is_derived for fact in facts}) > 1 and not (
        asks_rest(work) or is_shared_last(work, facts)
    ):
        work.doubts.add(Doubt.MIXED_STOCK)
    tags = tuple(tag for tag in work.question.tags if tag.slot in DATES)
    facts = selection.of_qualifiers(work, tags, facts)
    goals = {
        f.is_wanted or is_price(f) for f in facts if not (f.has(Mark.ALREADY) or f.act is Act.TASK)
    }
    if len(goals) > 1:
        raise Refusal("cannot tell which of the counts a rate applies to")
    return facts


def share(work: Working) -> Term | None:
    """How many in each."""
    question = work.question
    if question.per is None:
        return None
    check_words(work)
    if question.per_size or question.compared or question.has(Mark.LEFT, Mark.NOT):
        raise Refusal("no construction reads this question about each one")
    if question.per.head:
        rates.apply_rates(work, question.per, (question.item.head,))
    if any(
        f.per and f.per.head == question.per.head and question.item.counts(f.item)
        for f in work.facts
    ):
        raise Refusal("no construction reads this question about each one")
    count = _number_of_shares(work, question.per)
    work.constructions.add(Construction.SHARES)
    total = _shared_stock(work, question.item, question)
    if total in walk([count]):
        raise Refusal("one count would be both what is shared and the number of shares")
    result = across("divide", total, count, "each", question.amount.noun)
    result.is_whole = not question.item.family
    return result


def _number_of_shares(work: Working, per: Thing) -> Term:
    item = work.question.item
    counts = [fact for fact in rates.counts_for(work, per) if fact.item.head != item.head]
    if per.mods & work.story.scene - {per.stuff}:
        counts = selection.of_variety(work, per, counts)
    if named := [fact for fact in counts if any(map(item.counts, fact.who))]:
        counts = work.pass_over(counts, named)  # "the figs are put in 4 groups, and the plums in 3"
    if any(map(_may_include_sharer, counts)):
        raise Refusal(_SHARER)
    if not counts:
        return _named_sharers(work, per)
    return stock(work, [rates.in_unit(work, count, per) for count in counts], work.question)


def _named_sharers(work: Working, per: Thing) -> Term:
    who = work.story.group
    is_equal = sharer(work) or work.question.has(Mark.EQUALLY)
    are_named = {fact.who for fact in work.facts} == {who} and all(one.is_name for one in who)
    if not (who and are_named and is_equal and per.head in ("", "person")):
        raise Refusal(f"nothing says how many {per.head or 'shares'} there are")
    return constant(len(who), "people")


def _may_include_sharer(count: Fact) -> bool:
    is_company = count.prep == "with" and count.verb not in VERBS["handing round"]
    return count.item.is_person and (is_company or count.has(Mark.SELF, Mark.LISTED))


def number_of_groups(work: Working) -> Term | None:
    """How many groups, where the text has their size and no count of them."""
    question = work.question
    if any(fact.form is Form.NUMBER or fact.stated for fact in counting(work.facts, question.item)):
        return None
    rate = _rate_of_groups(work, question.item)
    if rate is None or rate.per is None:
        return None
    check_words(work)
    is_plain_rate = not (rate.stated or rate.also_per or rate.form is Form.REST)
    if question.has(Mark.LEFT, Mark.NOT) or question.compared or not is_plain_rate:
        raise Refusal("no construction reads this question about groups")
    _check_company(work, rate)
    total, noun = _shared_stock(work, rate.item, rate), question.amount.noun
    if rate.per_size:
        total = across("multiply", total, rate.per_size, "each", noun)
    result = across(_rounding(work, rate), total, rate.amount, "each", noun)
    result.is_whole = not question.item.family or question.item.head in WORDS["whole unit"]
    work.constructions.add(Construction.GROUPS)
    if units.is_convertible(rate.per, question.item):
        return units.converted(work, result, rate.per, question.item)
    return result


def _check_company(work: Working, rate: Fact) -> None:
    led = [f for f in counting(work.facts, rate.item) if f.item.head != rate.item.head]
    if rate.item.is_person and any(
        f.role is Role.OBJECT and f.who[0].is_person for f in led if f.who
    ):
        raise Refusal("cannot tell whether the people counted are all the people there are")
    if work.question.item.is_person and work.question.tagged(Slot.WITH):
        raise Refusal(_SHARER)


def _rate_of_groups(work: Working, item: Thing) -> Fact | None:
    pers = {fact: fact.per for fact in work.facts if fact.per}
    found = [f for f, per in pers.items() if item.counts(per) or units.is_convertible(per, item)]
    found = found or [f for f, per in pers.items() if _is_same_group(item, per, work.question)]
    if len(found) > 1:
        found = [fact for fact in found if item.mods & (pers[fact].mods | fact.words)]
    return found[0] if len(found) == 1 else None


def _is_same_group(item: Thing, per: Thing, question: Fact) -> bool:
    if {item.head, per.head} <= KINDS["person"]:
        return True
    is_holder = item.head in WORDS["container"] or item.head in WORDS["occasion"]
    return is_holder and (per.head in WORDS["grouping"] or per.head in ("", question.verb))


def _rounding(work: Working, rate: Fact) -> str:
    """Down for what a stock can yield, up for what a need takes; else it must come out even."""
    question = work.question
    is_goal = any(
        fact.act is Act.NEED or is_price(fact) for fact in counting(work.facts, rate.item)
    )
    if question.item.family:
        return "divide"
    if question.has(Mark.LEAST) or (question.is_wanted and question.mood is not Mood.WISH):
        return "ceiling" if is_goal or not rate.item.is_money else "divide"
    is_possible = question.mood is Mood.CAN and question.act in _YIELDING
    is_yield = is_possible or question.has(Mark.ENTIRE) or question.verb in VERBS["yielding"]
    return "floor" if is_yield and not is_goal and not question.has(Mark.ENOUGH) else "divide"


def remainder(work: Working) -> Term | None:
    """What equal groups leave over, what the last group holds, or how many more would fill it."""
    question, facts = work.question, counting(work.facts, work.question.item)
    size = _group_size(work) or _group_count(work)
    if size is None or not facts or Act.NEED in {fact.act for fact in facts}:
        return None
    is_last = size.per is not None and asks_of_last(question, size.per)
    if not _asks_remainder(question, is_last):
        return None
    total = stock(work, facts, question)
    if not (is_last or question.compared):
        check_words(work)
    elif not size.amount.value or not total.value % size.amount.value:
        raise Unsolvable("the groups come out even, so none is short")
    work.constructions.add(Construction.REMAINDER)
    over = across("remainder", total, size.amount, "left", question.amount.noun)
    return subtract(size.amount, over, "more") if question.compared else over


def _asks_remainder(question: Fact, is_last: bool) -> bool:
    if question.compared or question.is_wanted:
        is_short = question.compared == "more" and question.is_wanted
        return is_short and (is_last or question.has(Mark.EQUALLY))
    return is_last or question.has(Mark.LEFT) or (question.has(Mark.MORE) and question.is_state)


def _group_size(work: Working) -> Fact | None:
    """The size of the groups, if the text gives no number of them."""
    item = work.question.item
    sizes = [fact for fact in work.facts if fact.per and item.counts(fact.item)]
    per = sizes[0].per if len(sizes) == 1 else None
    if per is None or per.family or sizes[0].per_size or rates.counts_for(work, per):
        return None
    is_bounded = per.head and not (item.is_money or per.is_person)
    return sizes[0] if is_bounded or sharer(work) else None


def _group_count(work: Working) -> Fact | None:
    """The number of shares, if the text gives nothing else."""
    others = [fact for fact in work.facts if fact.per or not work.question.item.counts(fact.item)]
    if len(others) != 1 or not sharer(work) or any(fact.item.family for fact in work.facts):
        return None
    is_unsure = others[0].per or others[0].prep == "with" or others[0].has(Mark.SELF, Mark.LISTED)
    return None if is_unsure else others[0]

"""Part and whole: "8 of them are red", "the rest", "half of them", "20 in all"."""

from ledger_runners.composers.arithmetic.terms import Term, scale, subtract
from ledger_runners.composers.constructions import holdings, selection
from ledger_runners.composers.constructions.standings import is_described
from ledger_runners.composers.constructions.working import Construction, Unbound, Working, own
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.language.lexicon import WORDS, Act, are_opposite, same_verb
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    CHANGES,
    GAINS,
    LOSSES,
    Fact,
    Form,
    Mark,
    Role,
    Slot,
    Standing,
    counting,
    words_of,
)


def _words(fact: Fact) -> set[str]:
    return fact.words | {fact.item.head}


def _less(total: Term, facts: list[Fact], cue: str) -> Term:
    for fact in facts:
        total = subtract(total, fact.amount, cue)
    return total


def _family(part: Fact, facts: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """The counts that make up the whole which this is a part of, and all of its parts."""
    counts = own([fact for fact in facts if not fact.per])
    first = next((fact for fact in counts if fact.item.counts(part.item)), part)
    related = counting(counts, first.item)
    wholes = [fact for fact in related if fact.standing is not Standing.PART]
    parts = [fact for fact in related if fact.standing is Standing.PART]
    if (
        not wholes
        or not parts
        or any(f.verb != first.verb or f.clause > parts[0].clause or f.stated for f in wholes[1:])
    ):
        raise Refusal("cannot tell which whole a part belongs to")
    return wholes, parts


def define(work: Working, fact: Fact, earlier: list[Fact]) -> None:
    """Give an amount to "the rest", "all but 3" or a fraction."""
    if fact.standing is Standing.PART:
        whole = _whole_of_part(work, fact, earlier)
    else:
        whole = _stock_before(work, fact, own(counting(earlier, fact.item)))
    if fact.stated and fact.form is Form.FRACTION:
        whole = scale(whole, fact.stated, "of") if fact.stated.op != "constant" else whole
        whole.is_whole = not fact.item.family
    elif fact.stated:
        whole = subtract(whole, fact.stated, "all but")
    is_fraction = fact.form is Form.FRACTION
    work.constructions.add(Construction.FRACTION if is_fraction else Construction.PART_WHOLE)
    work.equations.append((fact.amount, whole))


def _whole_of_part(work: Working, fact: Fact, earlier: list[Fact]) -> Term:
    wholes, parts = _family(fact, [*earlier, fact])
    taken = parts[:-1]
    if fact.form is Form.REST or fact.has(Mark.OF_REST):
        if not taken:
            raise Refusal("nothing has been taken, so there is no rest")
        return _less(work.total(wholes), taken, "rest")
    named = fact.item.mods | fact.tagged(Slot.ASIDE, Slot.NEAR) | {fact.item.head}
    if fact.item.head != wholes[0].item.head or named & words_of(taken) - wholes[0].words:
        raise Refusal("cannot tell which whole a part belongs to")  # "half of the red ones"
    return work.total(wholes)


def _stock_before(work: Working, fact: Fact, facts: list[Fact]) -> Term:
    """What there is to take a share of."""
    facts = selection.of_variety(work, fact.item, facts)
    if not facts or facts[0].act is Act.NEED:
        raise Refusal("a part comes before its whole")
    whole, *taken = facts
    is_rest = fact.form is Form.REST or fact.has(Mark.OF_REST)
    if is_rest and all(other.is_state and other.standing is Standing.OWN for other in taken):
        raise Refusal("nothing has been taken, so there is no rest")
    if all(map(_sets_apart, taken)):
        return _less(whole.amount, taken if is_rest else [], "rest")
    return _held_before(work, fact, facts, is_rest)


def _held_before(work: Working, fact: Fact, facts: list[Fact], is_rest: bool) -> Term:
    is_drawn = any(other.act in LOSSES | {Act.TAKE} for other in facts[1:])
    if is_drawn and not (is_rest or _follows_on(fact, facts[-1])):
        raise Refusal("cannot tell whether a fraction is of the whole or of what is left")
    owner = (fact.source,) if fact.source else fact.who
    owners = {other.who for other in facts if other.act in GAINS | {Act.HAVE}}
    query = fact.but(who=owner if owner in owners else (), place=None, tags=(), role=Role.OBJECT)
    return holdings.held(
        work, query.but(marks=frozenset([Mark.LEFT] if is_drawn else []), clause=0), facts
    )


def _sets_apart(fact: Fact) -> bool:
    is_handled = fact.act is Act.PUT or fact.act not in CHANGES | {Act.HAVE}
    return fact.standing is Standing.PART or is_handled


def _follows_on(fact: Fact, last: Fact) -> bool:
    """Whether a fraction is plainly of what the changes before it have left."""
    if fact.stated is None or fact.stated.op == "constant" or fact.form is Form.ALL_BUT:
        return True
    return fact.has(Mark.THEN, Mark.OWN) and last.stated is None and last.clause != fact.clause


def tie_sum(work: Working, total: Fact) -> None:
    """A sum equals the counts that it covers, once there are several."""
    others = own(counting(work.facts, total.item))
    others = [fact for fact in others if fact.standing is not Standing.PART]
    if len(total.who) > 1 and {who for fact in others for who in fact.who} != set(total.who):
        raise Refusal("a joint count has a share that nothing gives")
    if len(others) > 1:
        work.equations.append((work.total(others), total.amount))
        work.constructions.add(Construction.PART_WHOLE)


def tie_listed_parts(work: Working) -> None:
    """ "Some pears are in a bowl. 7 are red and 3 are green" counts the whole by its parts."""
    whole, *parts = work.facts
    are_listed = all(
        f.standing is Standing.PART and is_described(f) and not f.stated for f in parts
    )
    if whole.is_vague and are_listed and len({fact.tags for fact in parts}) == len(parts) > 1:
        work.equations.append((whole.amount, work.total(parts)))
        work.constructions.add(Construction.PART_WHOLE)


def asked_part(work: Working, query: Fact, facts: list[Fact]) -> Term | None:
    """The part that the query describes, or all but that part. None if it asks for no part."""
    found = [f for f in facts if f.standing is Standing.PART and _is_related(query, f, facts)]
    if not found:
        return _undone(work, query, counting(facts, query.item)) if query.has(Mark.NOT) else None
    wanted = _wanted(query, found[0], facts)
    if not wanted and not query.has(Mark.NOT):
        return None
    wholes, parts = _family(found[0], facts)
    if wholes[0].who and selection.of_subject(work, query, wholes) != wholes:
        raise Refusal("cannot tell whose things a part is of")
    work.constructions.add(Construction.PART_WHOLE)
    work.passed.update(fact.amount for fact in (*wholes, *parts))
    return _part_or_rest(work, query, wanted, wholes, parts)


def _wanted(query: Fact, part: Fact, facts: list[Fact]) -> set[str]:
    """The query's words that could pick out a part."""
    whole = next(fact for fact in facts if not fact.per and fact.item.counts(part.item))
    subject = {word for who in query.who for word in who.words}
    return (
        _words(query) - _words(whole) - subject - {"be", "have"} - (WORDS["harmless"] - {part.verb})
    )


def _is_related(query: Fact, part: Fact, facts: list[Fact]) -> bool:
    head = query.item.head
    if head in _words(part) or any(are_opposite(head, word) for word in _words(part)):
        return True
    return any(f.item.counts(part.item) and f.item.counts(query.item) for f in facts if not f.per)


def _part_or_rest(
    work: Working, query: Fact, wanted: set[str], wholes: list[Fact], parts: list[Fact]
) -> Term:
    named = [part for part in parts if wanted <= _words(part)]
    if direct := [part for part in named if part.has(Mark.NOT) == query.has(Mark.NOT)]:
        return work.total(direct)
    if named:
        return _less(work.total(wholes), named, "not")
    if query.has(Mark.NOT) or any(part.has(Mark.NOT) or part.form is Form.REST for part in parts):
        raise Unbound("nothing says which are meant by 'not'")
    if not all(any(are_opposite(a, b) for a in wanted for b in _words(part)) for part in parts):
        if not wanted <= work.story.scene:
            raise Unbound(f"nothing says how many are '{' '.join(sorted(wanted))}'")
        work.doubts.add(Doubt.IMPLIED_PART)
    return _less(work.total(wholes), parts, "rest")


def _undone(work: Working, query: Fact, facts: list[Fact]) -> Term:
    """ "How many did he not wash": the whole, less the ones that the verb was done to."""
    wholes = [fact for fact in facts if fact.clause == facts[0].clause]
    done = facts[len(wholes) :]
    is_plain = not any(fact.has(Mark.NOT) or query.item.mods - fact.item.mods for fact in facts)
    are_done = all(same_verb(fact.verb, query.verb) and not fact.is_wanted for fact in done)
    if (
        not (done and is_plain and are_done)
        or selection.of_qualifiers(work, query.tags, done) != done
    ):
        raise Unbound("nothing says which are meant by 'not'")
    work.constructions.add(Construction.PART_WHOLE)
    return _less(work.total(wholes), done, "not")

"""How much was done: the sum of the events that the question describes."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, subtract
from ledger_runners.composers.constructions import selection, time_scope
from ledger_runners.composers.constructions.effects import GAINS, LOSSES
from ledger_runners.composers.constructions.selection import Unbound, is_among, same_verb
from ledger_runners.composers.language.lexicon import WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import ANYTHING, THEY, Fact, Story, Tag

# A general verb takes in every verb of these classes.
_GENERAL = {
    "get": {"gain"},
    "collect": {"gain"},
    "gain": {"gain"},
    "go": {"move"},
    "travel": {"move"},
    "cover": {"move"},
    "move": {"move"},
    "make": {"make"},
    "do": {"task"},
    "finish": {"task"},
}
_LONG = frozenset(["week", "month", "year", "season"])
_LOOSE = frozenset(
    ["use", "need", "be", "do", "take", "spend", "exercise", "attend", "make", "put", "get"]
)


def matching(story: Story, query: Fact) -> list[Fact]:
    facts = [f for f in story.counting(query.item) if not f.marks & {"sum", "echo"}]
    facts = [fact for fact in facts if ("not" in fact.marks) == ("not" in query.marks)]
    facts = _of_verb(story, query, [_as_received(fact, query) for fact in facts])
    if not facts:
        raise Unbound(f"nothing says how many {query.item.head} anyone '{query.cue}'")
    facts = selection.of_variety(story, query.item, facts)
    facts = selection.of_subject(story, query, facts)
    return selection.of_qualifiers(story, query.tags, facts)


def total(story: Story, query: Fact) -> Term:
    facts = matching(story, query)
    if (
        query.order == story.question.order
        and len(facts) == 1
        and facts[0].is_vague
        and not story.question.compared
        and (gap := _plain_gap(story, story.counting(query.item)))
    ):
        return gap
    if query.marks & {"start", "earlier", "then"} and len(facts) > 1:
        raise Refusal("cannot tell which of the events is asked about")
    if "left" in query.marks or ("still" in query.marks and query.kind != "have"):
        raise Refusal("the question asks what is left, and nothing has gone")
    if "not" not in query.marks and not query.marks & {"wish", "need", "can"}:
        for fact in facts:
            if not time_scope.has_happened(fact, query):
                raise Refusal(f"cannot tell whether '{fact.cue}' has happened")
    if any("several" in fact.marks and "total" not in fact.marks for fact in facts):
        raise Refusal("cannot tell whether a number is for each of several or for all")
    if len(facts) > 1:
        _check_distinct(facts)
        if len({"price" in fact.marks for fact in facts}) > 1:
            raise Refusal("a price may be part of what was spent")
        first_in_clause = {fact.order: fact for fact in reversed(facts) if not fact.origin}
        if len({fact.role == "aside" and fact.prep for fact in first_in_clause.values()}) > 1:
            raise Refusal("the numbers to be added play different parts")
        story.constructions.add("combine")
    story.summed = len(facts)
    return selection.total_of(facts)


def _check_distinct(facts: list[Fact]) -> None:
    first = facts[0]
    for fact in facts[1:]:
        is_part = "partitive" in fact.marks and "partitive" not in first.marks
        is_narrower = fact.item.mods > first.item.mods or fact.item.head != first.item.head
        is_narrower &= first.item.counts(fact.item) and not first.tags and fact.who == first.who
        is_narrower &= fact.order != first.order and not fact.marks & {"more", "also", "then"}
        is_total = "total" in fact.marks | first.marks and fact.order != first.order
        is_within = not fact.marks & {"more", "also", "then"} and _takes_in(first, fact)
        if is_part or is_narrower or is_total or is_within:
            raise Refusal("one count may be part of another")


def _takes_in(wide: Fact, narrow: Fact) -> bool:
    """A team's goals take in a player's, and this year's sales those of May."""
    is_body = any(who == THEY or who.head in WORDS["body of people"] for who in wide.who)
    if (
        is_body
        and wide.who != narrow.who
        and any(who.is_person and who != THEY for who in narrow.who)
    ):
        return True
    spans, days = (
        {w for t in f.tags if t.slot in ("date", "span") for w in t.words} for f in (wide, narrow)
    )
    return bool(spans & _LONG and days) and not days & (_LONG | {"day"}) and "last" not in spans


def _as_received(fact: Fact, query: Fact) -> Fact:
    """ "Tom gave Mia 3" answers "how many did Mia get", and "Mia bought 3 from Tom" his sales."""
    if same_verb(query.verb, "get") and fact.kind == "give" and is_among(fact.to, query.who):
        assert fact.to
        tags = [tag for tag in fact.tags if tag.slot != "to"]
        tags += [Tag("from", who.words) for who in fact.who]
        return replace(fact, who=(fact.to,), verb="get", kind="gain", tags=tags, to=None)
    return fact


def _of_verb(story: Story, query: Fact, facts: list[Fact]) -> list[Fact]:
    classes = _GENERAL.get(query.verb, set())
    named = [f for f in facts if same_verb(f.verb, query.verb) or _is_also(f, query.verb)]
    if query.role == "subject" and query.kind in ("arrive", "leave"):
        named = [fact for fact in named if fact.kind == query.kind or fact.kind == "act"]
    if len({fact.kind == "have" for fact in named}) > 1:
        raise Refusal("cannot tell what is done from what is to be done")
    kin = [fact for fact in facts if fact.kind in classes and fact not in set(named)]
    if named and kin and query.verb not in ("go", "travel", "cover", "move", "get"):
        raise Refusal(f"cannot tell whether '{kin[0].cue}' counts as '{query.cue}'")
    chosen = set(named + kin)
    if not chosen:
        return _of_other_verb(story, query, facts)
    for fact in facts:
        if fact in chosen:
            continue
        is_alike = fact.kind == "unknown" or (query.kind == "unknown" and fact.kind != "have")
        is_alike |= query.verb == "use" and fact.kind in ("put", "consume", "loss", "give")
        is_alike |= query.verb in ("spend", "pay", "lose") and fact.kind in (
            "give",
            "measure",
            "take",
        )
        is_alike |= (
            query.verb in ("earn", "make") and fact.kind == "gain" and bool(fact.item.family)
        )
        is_alike |= query.kind == "give" and fact.kind in ("give", "divide")
        is_alike |= "more" in fact.marks and (
            fact.kind == query.kind or (fact is facts[-1] and len(facts) == 2)
        )
        is_general = fact.verb in _GENERAL or query.kind == "arrive"
        is_alike |= is_general and fact.kind == query.kind
        is_alike |= (
            query.kind == "arrive"
            and fact.kind == "have"
            and any(t.slot == "date" for t in fact.tags)
        )
        is_alike |= fact.role == "subject" and bool(fact.item.family) and query.kind == "act"
        is_summed = "total" in query.marks and (len(named) < 2 or query.role != "subject")
        is_alike |= is_summed and fact.kind == query.kind
        is_alike |= fact.verb == "be" and fact.role == "object" and "there" not in fact.marks
        is_alike |= fact.role == "aside" and fact.kind == query.kind
        is_alike |= query.item == ANYTHING
        is_alike |= "derived" in fact.marks and fact.kind != "have"
        is_alike |= fact.verb.partition("_")[0] == query.verb and fact.kind in (
            query.kind,
            "unknown",
        )
        if not is_alike:
            story.dismiss(fact)
    return [fact for fact in facts if fact in chosen]


def _is_also(fact: Fact, verb: str) -> bool:
    return f"verb-{verb}" in fact.marks or any(
        t.slot == "act" and verb in t.words for t in fact.tags
    )


def _of_other_verb(story: Story, query: Fact, facts: list[Fact]) -> list[Fact]:
    """The question has a verb of its own. It may stand for the story's, if they agree in kind."""
    kinds = {fact.kind for fact in facts}
    if not facts or any("checkpoint" in fact.marks for fact in facts):
        return []
    is_rival = any(same_verb(fact.verb, query.verb) for fact in story.facts)
    if query.verb in ("go", "attend") and query.role == "subject" and kinds == {"have"}:
        fits = not is_rival  # "how many pupils go to the school"
    elif query.kind == "have":
        fits = kinds <= {"have", "act", "move", "measure"}
        fits |= query.verb == "be" and len(kinds) == 1 and kinds != {"task"}
        fits &= not any("price" in fact.marks for fact in facts)
    elif (kinds & GAINS and kinds & LOSSES) or (is_rival and query.kind not in ("measure", "act")):
        fits = False
    elif query.verb in _LOOSE or query.verb in story.scene:
        fits = len(kinds) == 1 or not kinds & (LOSSES | {"have", "unknown"})
        fits &= not (
            (query.kind in GAINS and kinds & LOSSES) or (query.kind in LOSSES and kinds & GAINS)
        )
        is_priced = all("derived" in f.marks or "price" in f.marks for f in facts)
        fits &= "have" not in kinds or query.kind not in GAINS | LOSSES or is_priced
    else:
        fits = kinds == {query.kind} and query.kind in ("gain", "make", "arrive", "give", "put")

        fits |= kinds == {"have"} and query.kind in ("rest", "see", "arrive")
    if query.kind == "arrive" and any(f.marks & {"left", "now", "start"} for f in facts):
        return []
    is_sum = len(facts) > 1 or "derived" in facts[0].marks or bool(facts[0].compared)
    if not (fits and (is_sum or facts[0].is_vague or query.kind == "have")):
        return []
    story.doubts.add("loose-verb")
    return facts


def open_event(story: Story) -> Term | None:
    """An event that only the question mentions is the gap between two counts."""
    question = story.question
    facts = story.counting(question.item)
    point = next((f for f in reversed(facts) if f.marks & {"checkpoint", "sum"}), None)
    if point is None or question.marks & {"not", "left"}:
        return None
    vague = [fact for fact in facts if fact.is_vague]
    if "sum" not in point.marks and (gap := _plain_gap(story, facts)):
        return gap
    sides = (GAINS | {"put"}, LOSSES | {"take"})
    if vague:
        is_alike = any(vague[0].kind in side and question.kind in side for side in sides)
        is_alike &= vague[0].who == question.who or not (vague[0].who and question.who)
        return vague[0].amount if len(vague) == 1 and is_alike and len(facts) <= 3 else None
    if question.kind == "have" and "sum" not in point.marks:
        return None
    if (
        "sum" not in point.marks
        and len(facts) > 2
        and question.tags
        and any(same_verb(fact.verb, question.verb) for fact in facts)
    ):
        selection.of_qualifiers(story, [t for t in question.tags if t.words - story.scene], facts)
    asked = {word for tag in question.tags for word in tag.words}
    if asked and any(f is not point and asked | {question.verb} <= f.words for f in facts):
        return None  # the event is told, so there is no gap to fill
    event = replace(question, amount=Term("unknown", noun=question.amount.noun), compared="")
    event.marks = question.marks & {"passive", "more"} | {"vague"}
    event.order, event.tense = point.order, "past"
    story.facts.insert(story.facts.index(point), event)
    story.doubts.add("implied-event")
    story.bound.add("gap")
    return event.amount


def _plain_gap(story: Story, facts: list[Fact]) -> Term | None:
    """Between two counts and nothing else, an unlisted verb did whatever the counts show."""
    question = story.question
    first, *between, last = facts if len(facts) > 1 else facts * 2
    if question.kind not in ("unknown", "divide", "task", "act", "put") or len(between) > 1:
        return None
    if any(not fact.is_vague or not same_verb(fact.verb, question.verb) for fact in between):
        return None
    if (
        first.kind not in ("gain", "make", "have")
        or first is last
        or "checkpoint" not in last.marks
    ):
        return None
    if not first.amount.op == last.amount.op == "given" or (
        first.item != last.item and last.item.mods
    ):
        return None
    if first.who != last.who and first.who and last.who and THEY not in last.who:
        return None
    last.marks.discard("checkpoint")
    story.bound.add("gap")
    story.doubts.add("guessed-verb")
    story.constructions.add("change")
    more, less = sorted((first.amount, last.amount), key=lambda term: -term.value)
    return subtract(more, less, question.cue)

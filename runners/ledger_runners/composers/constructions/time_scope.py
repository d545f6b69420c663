"""Time: the order of the facts, which of them have happened, and the moment asked about."""

from dataclasses import replace
from itertools import pairwise

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.constructions.effects import GAINS, LOSSES
from ledger_runners.composers.constructions.selection import Unbound, same_verb
from ledger_runners.composers.language.lexicon import EVENT_NOUNS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DATE_SLOTS, THEY, Fact, Story

SLOTS = frozenset(["date", "hour", "before", "after", "during"])
_DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_ENDINGS = frozenset(["finish", "do", "end", "be", "complete", "stop"])
_WHOLE_SPANS = frozenset(
    ["day", "week", "month", "year", "game", "season", "today", "this", "party"]
)


def _is_dated(fact: Fact, words: frozenset[str]) -> bool:
    return any(tag.slot in DATE_SLOTS and tag.words & words for tag in fact.tags)


def put_in_order(story: Story) -> None:
    """Move what is told out of turn: "she had 9 at first", "she has 4 now; yesterday she ate 2"."""
    facts, question = story.facts, story.question
    if "earlier" in question.marks and question.kind == "have":
        question.marks.add("start")
    if question.kind == "have" and question.tense == "past" and _ends_now(story):
        question.marks.add("start")
    has_past_event = False
    rank: dict[Fact, float] = {}
    for fact in reversed(facts):
        rank[fact] = fact.order
        if "lead-precedes" in fact.marks:
            rank[fact] -= 1.5
        is_before = any(tag.slot == "before" for tag in fact.tags)
        if fact.kind != "have":
            if fact.tense == "past" and not fact.marks & {"then", "wish"} and not fact.per:
                has_past_event = True
        elif fact.marks & {"start", "earlier"} or (fact.tense == "past" and is_before):
            fact.marks.add("start")
            rank[fact] = 0
        elif ("already" in fact.marks or _is_recalled(story, fact)) and not fact.compared:
            rank[fact] = 0
        elif has_past_event and _is_told_early(story, fact):
            fact.marks.add("now")
            rank[fact] = facts[-1].order + 1
    facts.sort(key=rank.__getitem__)


def _ends_now(story: Story) -> bool:
    """After "had some" and "has 9 now", a plain "how many did she have" asks for the some."""
    question, facts = story.question, story.facts
    if len(facts) not in (2, 3) or story.anchor or question.marks & {"left", "now", "end", "then"}:
        return False
    first, last = facts[0], facts[-1]
    is_open = first.is_vague and first.kind == "have" and first.who == question.who
    if len(facts) == 2:  # or after "spent 4" and "has 9"
        is_open = first.kind in LOSSES and first.tense == "past" and not question.tags
    return is_open and last.kind == "have" and last.tense == "present" and not question.compared


def _is_recalled(story: Story, state: Fact) -> bool:
    """ "She used 3. If she had 9, how many are left?" """
    if state.tense != "past" or "lead-if" not in state.marks or state.per or state.role == "aside":
        return False
    if state.marks & {"left", "then", "now", "end", "total", "still"}:
        return False
    is_only = [fact.kind for fact in story.counting(state.item)].count("have") == 1
    return is_only and bool(story.question.marks & {"left", "now"})


def _is_told_early(story: Story, state: Fact) -> bool:
    if (
        state.verb == "keep"
        or state.per
        or state.role == "aside"
        or (state.tense == "past" and "left" not in state.marks)
    ):
        return False
    is_now = bool(state.marks & {"now", "left"}) or _is_dated(state, frozenset(["today"]))
    if "start" in story.question.marks or story.anchor:
        return is_now
    later = [f for f in story.scan() if f.order > state.order and f.item.head == state.item.head]
    events = [fact for fact in later if fact.kind in GAINS | LOSSES and fact.tense == "past"]
    is_dated = any("earlier" in f.marks or _is_dated(f, WORDS["past time"]) for f in events)
    if state.tense == "past" or not events:
        return False
    is_now |= is_dated and _is_dated(story.question, frozenset(["today"]))
    if is_now and (is_dated or any(fact.kind == "have" for fact in later)):
        return True
    if is_dated or ("now" in state.marks and not any("then" in f.marks for f in events)):
        raise Refusal("cannot tell whether a count comes before or after a change")
    return False


def has_happened(fact: Fact, query: Fact) -> bool:
    """Whether an event counts at the time of the question. A plan counts only for the future."""
    is_ahead = query.tense == "future" or bool(query.marks & {"would", "can"})
    is_ahead |= query.kind == "need"
    if "not" in fact.marks:
        if fact.marks & {"partitive", "elided"} or fact.role != "object" or query.kind != "have":
            raise Refusal(f"no construction reads 'not' with '{fact.cue}' here")
        return False
    if "would" in fact.marks and not is_ahead:
        raise Refusal(f"cannot tell whether '{fact.cue}' has happened")
    if fact.kind == "have" and fact.tense != "future":
        return True
    if "wish" in fact.marks or "can" in fact.marks:
        if not is_ahead and "lead-if" not in fact.marks and "had-to" not in fact.marks:
            is_now = "now" in query.marks or (query.tense == "present" and query.kind == "have")
            is_now &= not query.marks & {"left", "total", "end"}
            if is_now and "wish" in fact.marks and "need" not in fact.marks:
                return False
            raise Refusal(f"cannot tell whether '{fact.cue}' has happened")
        return True
    if not is_ahead and (fact.tense == "future" or _is_dated(fact, frozenset(["tomorrow"]))):
        is_today = "now" in query.marks or _is_dated(query, frozenset(["today"]))
        if is_today and _is_dated(fact, WORDS["future time"]):
            return False
        if not any(tag.slot in SLOTS for tag in query.tags) or is_today:
            raise Refusal(f"cannot tell whether '{fact.cue}' has happened")
    return True


def open_start(story: Story) -> None:
    """A question about the start, with no count given for it, makes that count an unknown."""
    question, anchor = story.question, story.anchor
    is_before = any(tag.slot == "before" for tag in question.tags)
    is_before |= anchor is not None and "lead-before" in anchor.marks
    if question.kind != "have" or not ("start" in question.marks or is_before):
        return
    facts = story.counting(question.item)
    point = next((fact for fact in facts if "checkpoint" in fact.marks), None)
    if point is None:
        return
    earlier = facts[: facts.index(point)]
    if not any(f.kind == "have" and (f.who in (point.who, ()) or not point.who) for f in earlier):
        amount = Term("unknown", noun=point.amount.noun)
        start = replace(point, amount=amount, marks={"vague", "start"}, order=0, tags=[])
        story.facts.insert(0, start)


def cut(story: Story, query: Fact, line: list[tuple[Fact, int]]) -> list[tuple[Fact, int]]:
    """The part of a holder's history that lies before the moment asked about."""
    if not line:
        return line
    facts = [fact for fact, _ in line]
    events = [
        at for at, fact in enumerate(facts) if fact.kind != "have" or "checkpoint" in fact.marks
    ]
    end = len(line)
    if "start" in query.marks:
        dated = [tag for tag in query.tags if tag.slot in SLOTS and not tag.words <= _WHOLE_SPANS]
        if dated and not all(tag.words <= facts[0].words for tag in dated):
            raise Refusal("cannot tell which beginning is asked about")
        end = events[0] if events else end
        if end == 0 and facts[0].kind in ("gain", "make") and len(events) > 1:
            raise Refusal("cannot tell whether the start comes before the first gain")
    elif story.anchor:
        end = _at_anchor(story, story.anchor, facts, events)
    else:
        end = _at_tags(story, query, facts, events)
    story.bound.add("time")
    if (0 < end < len(line) or story.anchor) and "start" not in query.marks:
        _check_order(facts)
    if end < len(line):
        story.constructions.add("time-scope")
    for fact in facts[end:]:
        story.dismiss(fact)
    return line[:end]


def _at_anchor(story: Story, anchor: Fact, facts: list[Fact], events: list[int]) -> int:
    """ "before she gave any away", "after he buys the pens" """
    changes = [at for at in events if facts[at].kind != "have"]
    is_before = "lead-before" in anchor.marks
    if any(facts[at].order == anchor.order for at in changes):
        if is_before:
            return next(at for at in changes if facts[at].order == anchor.order)
        return len(facts)
    named = [at for at in changes if same_verb(facts[at].verb, anchor.verb)]
    named = named or [at for at in changes if anchor.verb in facts[at].words]
    if len(named) > 1:
        words = {word for tag in anchor.tags for word in tag.words}
        words |= {word for who in anchor.who for word in who.words}
        shared = {word for word in words if any(word in facts[at].words for at in named)}
        named = [at for at in named if shared <= facts[at].words]
        if words & WORDS["ordinal"] - shared:
            named = []
        elif len(named) > 1 and named[-1] - named[0] >= len(named):
            raise Refusal("the question's moment fits several events")
    if named:
        actor = facts[named[0]].who
        if anchor.who and actor and anchor.who != actor and THEY not in (*actor, *anchor.who):
            raise Refusal("the question's moment is someone else's doing")
        return named[0] if is_before else named[-1] + 1
    is_dismissed = any(same_verb(f.verb, anchor.verb) and f not in facts for f in story.facts)
    is_only = len(changes) <= 1 and anchor.verb.partition("_")[0] in story.scene
    if not is_dismissed and (is_only or (anchor.verb in _ENDINGS and not is_before)):
        return (events[0] if events else len(facts)) if is_before else len(facts)
    raise Refusal("cannot place the question's moment in the story")


def _at_tags(story: Story, query: Fact, facts: list[Fact], events: list[int]) -> int:
    """ "before lunch", "on Monday", "at the end of the day" """
    tags = [tag for tag in query.tags if tag.slot in SLOTS]
    if not tags:
        is_open = query.tense == "past" and not query.marks & {
            "left",
            "end",
            "total",
            "then",
            "now",
        }
        if is_open and events and facts[0].kind == "have" and facts[0].tense == "present":
            raise Refusal("cannot tell which moment is asked about")
        if is_open and events and facts[-1].tense == "present" and "checkpoint" in facts[-1].marks:
            raise Refusal("cannot tell which moment is asked about")
        return len(facts)
    if not events and (len(facts) > 1 or tags[0].words != {"today"}):
        raise Unbound("the question dates a count that never changes")
    tag = tags[-1]
    hits = [at for at, fact in enumerate(facts) if all(t.words <= fact.words for t in tags)]
    changes = [at for at in events if facts[at].kind != "have"]
    sides = {t.slot for at in hits for t in facts[at].tags if t.words & tag.words} & {
        "before",
        "after",
    }
    if (
        sides - {tag.slot}
        or (sides and tag.slot == "before")
        or ("during" in query.marks and "end" not in query.marks)
    ):
        raise Refusal("cannot place the question's moment in the story")
    if (
        hits
        and hits[-1] == 0
        and facts[0].kind == "have"
        and tag.slot in DATE_SLOTS
        and "end" not in query.marks
        and any(t.slot in SLOTS for f in facts[1:2] for t in f.tags)
    ):
        return 1
    if tag.slot == "before":
        hits = [at for at in hits if at in changes]
        hits = hits or [at for at in changes if EVENT_NOUNS.get(min(tag.words)) == facts[at].verb]
        if hits or (len(changes) == 1 and tag.words <= story.scene):
            return (hits or changes)[0]
    elif tag.slot == "after" and [facts[at].verb for at in changes] == [
        EVENT_NOUNS.get(min(tag.words))
    ]:
        return changes[0] + 1
    elif tag.words <= _WHOLE_SPANS and "end" in query.marks and not tag.words & {"today"}:
        return len(facts)
    elif hits and tag.words != {"today"}:
        following = facts[hits[-1] + 1 : hits[-1] + 2]
        if (not following or any(t.slot in SLOTS for t in following[0].tags)) and (
            tag.slot == "after" or "end" in query.marks or not following or hits[-1] not in changes
        ):
            return hits[-1] + 1
    elif tag.words <= story.scene | _WHOLE_SPANS and (tag.slot == "after" or "end" in query.marks):
        if (
            len(changes) == 1 or not any(tag.words & fact.words for fact in story.facts)
        ) and not tag.words & WORDS["ordinal"]:
            return len(facts)
    elif tag.words == {"today"} and not any(_is_dated(f, WORDS["future time"]) for f in facts):
        return len(facts)
    raise Refusal("cannot place the question's moment in the story")


def _check_order(facts: list[Fact]) -> None:
    """A moment in the middle can be found only if the events are told as they happened."""
    days = [_DAYS.index(w) for f in facts for tag in f.tags for w in tag.words if w in _DAYS]
    is_recalled = any(
        "earlier" in fact.marks
        or (
            _is_dated(fact, WORDS["past time"])
            and not _is_dated(before, WORDS["past time"])
            and before.kind != "have"
        )
        for before, fact in pairwise(facts)
    )
    if is_recalled or days != sorted(days):
        raise Refusal("the events are not told in their order")

"""Change and transfer: a holder's count over time, with any one unknown in it."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, add, scale, subtract
from ledger_runners.composers.constructions import disguises, selection, time_scope
from ledger_runners.composers.constructions.effects import GAINS, LOSSES, Holder, effect
from ledger_runners.composers.constructions.selection import Unbound, is_among
from ledger_runners.composers.language.lexicon import WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DATE_SLOTS, THEY, Fact, Story, Thing

Line = list[tuple[Fact, int]]
WORLD = Thing("there")
_LATER = frozenset(["now", "left", "end", "then", "still"])
_WHERE = frozenset(["in", "under", "outside"])
_GROWING = frozenset(["gain", "grow", "lose", "rise", "increase"])
_MOST_HOLDERS = 64


def holders_of(fact: Fact) -> tuple[Thing, ...]:
    if fact.who and fact.role != "subject":
        return fact.who
    return (fact.place or WORLD,)


def held(story: Story, query: Fact, before: Fact | None = None) -> Term:
    """How many the holder has at the moment asked about, or just before a fact."""
    line = line_of(story, query, before)
    if before is None:
        line = time_scope.cut(story, query, line)
    if not line:
        raise Unbound("nothing says how many there were then")
    if any(fact.kind != "have" for fact, _ in line):
        story.constructions.add("change")
    elif len(line) > 1:
        story.constructions.add("combine")
    story.summed = len({holders_of(fact) for fact, _ in line if fact.kind == "have"})
    return _run(story, line)


def line_of(story: Story, query: Fact, before: Fact | None = None) -> Line:
    """Every fact that bears on the holder's count, with its sign."""
    facts = story.counting(query.item)
    if before is not None and before in story.facts:
        earlier = set(story.facts[: story.facts.index(before)])
        facts = [fact for fact in facts if fact in earlier]
    facts = [fact for fact in facts if not fact.marks & {"sum", "echo"}]
    if not facts:
        raise Unbound(f"nothing counts {query.item.head}")
    facts = selection.of_variety(story, query.item, facts)
    holder = _holder(story, query, facts)
    states = [f for f in facts if f.kind == "have" and _is_held_by(f, holder)]
    tags = [tag for tag in query.tags if tag.slot not in time_scope.SLOTS]
    tags = [tag for tag in tags if not any(thing.head in tag.words for thing in holder.things)]
    if "left" in query.marks and any(fact.kind in LOSSES for fact in facts):
        tags = [tag for tag in tags if tag.slot not in ("act", "for")]
    if tags:
        kept = selection.of_qualifiers(story, tags, states or facts)
        if states and len(kept) < len(states) and len(facts) > len(states):
            raise Refusal("cannot tell which lot a change concerns")
        states = kept if states else states
    mine = set(states)
    line: Line = []
    for fact in facts:
        if (fact.role == "aside" and "derived" not in fact.marks) or "valued" in fact.marks:
            raise Refusal(f"cannot tell what the {fact.item.head} beside '{fact.cue}' do")
        if fact.kind == "have":
            sign = int(fact in mine)
        elif fact.kind == "scale":
            sign = int(any(is_among(who, holder.things) for who in fact.who) or not holder.rivals)
            if sign and len(holder.things) > 1 and holder.things != fact.who:
                raise Refusal(f"cannot tell whose count '{fact.cue}' concerns")
        elif (
            _is_mere_work(fact, holder) and not query.item.mods and states
        ) or not time_scope.has_happened(fact, query):
            sign = 0
        else:
            sign = _guessed_effect(story, fact, facts, holder) or effect(fact, holder)
        if sign and time_scope.has_happened(fact, query):
            line.append((fact, sign))
        else:
            story.dismiss(fact)
    disguises.check_history([fact for fact, _ in line if fact.kind != "have"], holder.things)
    if holder.asks_left and before is None and all(sign > 0 for _, sign in line):
        is_unread = len(line) > 1 or any(fact.kind in ("part", "see") for fact in facts)
        if is_unread and not any("left" in fact.marks for fact, _ in line):
            raise Refusal("the question asks what is left, and nothing has gone")
    return line


def _is_mere_work(fact: Fact, holder: Holder) -> bool:
    """Washing plates leaves their number alone. Writing words does not."""
    is_making = fact.verb in ("write", "draw") or "more" in fact.marks
    is_moving = holder.is_place and fact.verb not in ("read", "watch")
    return fact.kind == "task" and not (holder.asks_left or is_moving or is_making)


def _guessed_effect(story: Story, fact: Fact, facts: list[Fact], holder: Holder) -> int:
    """Where one count meets one unlisted verb, "left" or "more" shows which way it goes."""
    if len(facts) != 2 or fact is not facts[1] or holder.rivals or fact.is_vague:
        return 0
    if fact.kind not in ("unknown", "divide", "act") or fact.marks & {"not", "wish", "can"}:
        return 0
    is_other = bool(fact.who) and fact.who[0].is_name and not is_among(fact.who[0], holder.things)
    if is_other and not ("partitive" in fact.marks and fact.verb.endswith(("_away", "_off"))):
        return 0
    is_more = "more" in fact.marks
    is_fewer = "left" in story.question.marks or (holder.asks_left and "_" in fact.verb)
    if is_more == is_fewer or (is_more and (fact.to or holder.asks_left)):
        return 0
    if (fact.role == "subject" and fact.kind == "act") or (
        is_more and fact.verb.endswith(("_away", "_off", "_out"))
    ):
        return 0
    story.doubts.add("guessed-verb")
    return 1 if is_more else -1


def _is_held_by(fact: Fact, holder: Holder) -> bool:
    inside = [is_among(thing, holder.things) for thing in holders_of(fact)]
    if any(inside) and not all(inside):
        raise Unbound("cannot tell one person's share of what several have")
    is_loose = holders_of(fact) in ((WORLD,), (THEY,)) or "checkpoint" in fact.marks
    if is_loose and not holder.rivals:
        return True
    is_kept_there = holder.includes(fact.place) and (holder.is_place or not fact.who)
    return any(inside) or is_kept_there


def _holder(story: Story, query: Fact, facts: list[Fact]) -> Holder:
    states = [fact for fact in facts if fact.kind == "have"]
    stocked = dict.fromkeys(thing for fact in states for thing in holders_of(fact))
    gainers = dict.fromkeys(
        who
        for fact in facts
        if fact.kind in ("gain", "make") or fact.verb == "bring"
        if "partitive" not in fact.marks and not fact.source
        for who in fact.who
    )
    if len(stocked) + len(gainers) > _MOST_HOLDERS:
        raise Refusal("too many holders")
    known = tuple(thing for thing in (stocked or gainers) if thing not in (WORLD, THEY))
    asked = holders_of(query)
    actors = tuple({t for f in facts for t in (*f.who, f.to, f.source, f.place) if t})
    is_pet = len(stocked) == 1 and asked[0].head in min(stocked).mods and not min(stocked).is_person
    if is_pet:
        things = (*asked, *stocked)
    elif asked in ((THEY,), (WORLD,)) or not any(is_among(thing, actors) for thing in asked):
        things = _everyone(story, query, facts, tuple(stocked), tuple(gainers))
    elif all(is_among(thing, actors) for thing in asked):
        things = asked
    else:
        raise Unbound("nothing says how many one of them has")
    own = [fact for fact in states if any(is_among(t, things) for t in holders_of(fact))]
    places = tuple(dict.fromkeys(fact.place for fact in own if fact.place and fact.who))
    if not asked[0].is_person:
        keepers = (
            who
            for fact in facts
            if is_among(fact.place, things) and fact.kind in ("have", "gain")
            for who in fact.who
        )
        known = tuple(set(known) - set(keepers))
    if not any(thing == THEY for thing in (*asked, *things)):
        receivers = (fact.to for fact in facts if fact.to and fact.kind == "give")
        known += tuple({thing for thing in receivers if any(thing in f.who for f in facts[:64])})
    rivals = tuple(t for t in known if not is_among(t, things) and not is_among(t, places))
    if (
        rivals
        and not any(is_among(thing, tuple(stocked)) for thing in things)
        and any(not rival.is_person for rival in rivals)
        and asked[0].is_person
        and not gainers
    ):
        raise Unbound(f"nothing says how many {asked[0].head} has")
    asks_left = bool({"left", "still"} & (query.marks | story.question.marks))
    asks_left |= any("left" in fact.marks for fact in states)
    first = next((f for f in facts if any(is_among(w, things) for w in f.who)), facts[0])
    return Holder(things, places, rivals, asks_left, first if not own else facts[0])


def _everyone(
    story: Story, query: Fact, facts: list[Fact], stocked: tuple[Thing, ...],
    gainers: tuple[Thing, ...],
) -> tuple[Thing, ...]:  # fmt: skip
    """Who "they" or "there" takes in, or a holder whom the facts call something else."""
    asked = holders_of(query)
    everyone = stocked or gainers or tuple(dict.fromkeys(w for f in facts for w in f.who))
    if asked not in ((THEY,), (WORLD,)):
        if query.role == "subject" or not query.who:
            if asked[0].words - story.scene - WORDS["harmless"] and not (
                len(everyone) == 1 and everyone[0] == WORLD
            ):
                raise Unbound(f"nothing says what is in the {asked[0].head}")
            if any(asked[0].head in t.words for f in story.facts for t in holders_of(f)):
                raise Unbound(f"nothing says what is in the {asked[0].head}")
        else:
            probe = replace(query, who=asked)
            states = [replace(f, who=holders_of(f)) for f in facts if f.kind == "have"]
            selection.of_subject(story, probe, states or facts)
        story.doubts.add("loose-holder")
    people = [thing for thing in stocked if thing.is_person]
    is_one_of_them = bool(query.who) and (bool(people) or "total" not in query.marks)
    if people or not stocked:
        everyone = tuple(dict.fromkeys((*everyone, *gainers)))
    elif asked == (THEY,) and gainers and "total" in query.marks:
        raise Refusal("cannot tell who 'they' are")
    if (
        asked == (THEY,)
        and len(everyone) == 1
        and everyone[0].is_name
        and any(fact.to and fact.to.is_person for fact in facts)
    ):
        raise Refusal("cannot tell who 'they' are")
    if asked == (THEY,) and len(story.group) > 1 and set(everyone) - {THEY} > set(story.group):
        raise Refusal("cannot tell who 'they' are")
    if (
        len(everyone) > 1
        and asked not in ((THEY,), (WORLD,))
        and "plural" not in query.marks
        and (is_one_of_them or not all(fact.kind == "have" for fact in facts))
    ):
        raise Unbound(f"cannot tell which of them the {asked[0].head} is")
    if (
        len(people) > 1
        and asked == (WORLD,)
        and "total" not in query.marks
        and any(fact.kind != "have" for fact in facts)
    ):
        raise Refusal("cannot tell whose count is asked for")
    return everyone or (WORLD,)


def _run(story: Story, line: Line) -> Term:
    """Add the line up, from its last stated count on."""
    marked = [at for at, (fact, _) in enumerate(line) if "checkpoint" in fact.marks]
    if marked:
        point = line[marked[-1]][0]
        for fact, _ in line[: marked[-1]]:
            is_other = fact.kind == "have" and not _is_same_lot(fact, point)
            if (
                is_other or not point.item.counts(fact.item) or point.item.mods - fact.item.mods
            ) and (is_other or fact.item.mods or fact.item.head != point.item.head):
                raise Refusal("a later count covers only part of what is asked")
            story.dismiss(fact)
        line = line[marked[-1] :]
    (first, sign), *others = line
    if sign < 0 or first.kind == "scale" or (first.kind != "have" and "more" in first.marks):
        raise Unbound("nothing says how many there were to begin with")
    total, lots = first.amount, [first] if first.kind == "have" else []
    for fact, sign in others:
        if fact.kind == "have":
            if any(_is_same_lot(lot, fact) for lot in lots[-8:]) and "more" not in fact.marks:
                raise Refusal("two counts of one thing, and nothing says how they relate")
            lots.append(fact)
        if fact.kind == "scale":
            total = scale(
                total, fact.amount, fact.cue, "divide" if fact.verb == "halve" else "multiply"
            )
        else:
            total = (add if sign > 0 else subtract)(total, fact.amount, fact.cue)
    return total


def _is_same_lot(earlier: Fact, later: Fact) -> bool:
    """Whether two counts may be of the same things, so that adding them would count twice."""
    first, second = earlier.item, later.item
    if not (first.counts(second) or second.counts(first)):
        return False
    if first.mods - second.mods and second.mods - first.mods:
        return False
    if earlier.order == later.order and first.mods != second.mods:
        return False
    mine, theirs = holders_of(earlier), holders_of(later)
    is_loose = (WORLD,) in (mine, theirs) or (THEY,) in (mine, theirs)
    if not is_loose and not any(is_among(thing, theirs) for thing in mine):
        return is_among(earlier.place, theirs) or is_among(later.place, mine)
    if later.marks & _LATER - {"then"} or "start" in earlier.marks:
        return not (earlier.place and later.place and not earlier.place.is_same(later.place))
    if (earlier.tense, later.tense) == ("past", "present") and earlier.place == later.place:
        return True
    if "posture" in earlier.marks & later.marks and earlier.verb != later.verb:
        return False
    if "derived" in earlier.marks | later.marks and (
        earlier.order == later.order or "also" in later.marks
    ):
        return False
    here, there = ({t.words for t in f.tags if t.slot in _WHERE} for f in (earlier, later))
    if here and there and here.isdisjoint(there):
        return False
    slots = {tag.slot: tag.words for tag in earlier.tags}
    return not any(slots.get(tag.slot, tag.words) != tag.words for tag in later.tags)


def mark_checkpoints(story: Story) -> None:
    """Find the counts that restate an earlier one after a change: "now she has 9"."""
    lots: dict[str, list[Fact]] = {}
    changed: dict[str, list[Fact]] = {}
    for fact in story.facts:
        head = fact.item.head
        if fact.per or fact.role == "aside" or "wish" in fact.marks:
            continue
        if fact.kind in GAINS | LOSSES | {"put", "unknown", "scale"} or (
            fact.is_vague and fact.kind != "have"
        ):
            changed.setdefault(head, []).append(fact)
        if fact.kind != "have" or "more" in fact.marks:
            continue
        same = [lot for lot in lots.get(head, [])[-8:] if _is_same_lot(lot, fact)]
        events = [e for e in changed.get(head, [])[-8:] if _concerns(e, fact)]
        is_later = bool(fact.marks & _LATER) or (bool(same) and "start" in same[0].marks)
        is_later |= bool(same) and same[0].tense == "past" and fact.tense == "present"
        is_later |= bool(same) and any(tag.slot == "after" for tag in fact.tags)
        is_later |= bool(same) and "lead-after" in fact.marks
        if story.question.verb in _GROWING and len(story.facts) == 2 and not fact.compared:
            same = [lot for lot in lots.get(head, []) if lot.who == fact.who != ()]
            is_later |= all(
                any(t.slot in DATE_SLOTS for t in f.tags) for f in story.facts
            ) and bool(same)
        is_later |= any("lead-after" in e.marks and e.order + 1 == fact.order for e in events)
        if fact.compared:
            if any(e.who != fact.who or e.kind in LOSSES for e in events) and not same:
                raise Refusal("cannot tell whether a comparison comes before or after a change")
        elif (same and (is_later or events)) or (events and (is_later or "total" in fact.marks)):
            fact.marks.add("checkpoint")
        elif events and not fact.place and not fact.marks & {"also", "whole", "derived"}:
            if "start" not in story.question.marks and not any(e.is_vague for e in events):
                raise Refusal("cannot tell whether a count comes before or after a change")
            fact.marks.add("checkpoint")
        lots.setdefault(head, []).append(fact)


def _concerns(event: Fact, state: Fact) -> bool:
    if event.item.mods - state.item.mods and state.item.mods - event.item.mods:
        return False
    holders = holders_of(state)
    if not holders[0].is_person or event.role == "subject" or holders == (THEY,):
        return bool(state.marks & (_LATER | {"total"})) or not state.place
    return any(is_among(t, holders) for t in (*event.who, event.to, event.source))


def tie_checkpoints(story: Story) -> None:
    """Each restated count equals the count before it with the changes between."""
    for point in [fact for fact in story.facts if "checkpoint" in fact.marks]:
        if point.item.head not in {item.head for item in story.items}:
            continue
        query = replace(point, tags=[], marks=point.marks & {"left"}, tense="past")
        dismissed = set(story.dismissed)
        line = line_of(story, query, point)
        story.dismissed = dismissed
        has_start = any(fact.kind == "have" for fact, _ in line)
        is_open = any(fact.is_vague for fact, _ in line)
        if is_open or (has_start and any(fact.kind != "have" for fact, _ in line)):
            story.equations.append((_run(story, line), point.amount))
            story.dismissed = dismissed
            story.constructions.add("change")

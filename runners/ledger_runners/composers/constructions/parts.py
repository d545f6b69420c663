"""Part and whole: "8 of them are red", "the rest", "half of them", "20 in all"."""

from dataclasses import replace

from ledger_runners.composers.arithmetic.terms import Term, scale, subtract
from ledger_runners.composers.constructions import change, selection
from ledger_runners.composers.constructions.effects import GAINS, LOSSES
from ledger_runners.composers.constructions.selection import Unbound, same_verb
from ledger_runners.composers.language.lexicon import OPPOSITES, VERB_KINDS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DATE_SLOTS, Fact, Story
from ledger_runners.composers.story.referents import word_key

_DESCRIBING = frozenset(["have", "act", "measure", "see", "task", "unknown", "move", "need"])


def mark(story: Story) -> None:
    """Tell the parts of an earlier count, and the sums of several, from counts of their own."""
    wholes: dict[str, Fact] = {}
    latest: Fact | None = None
    asked = story.question.words
    rests = {fact.order for fact in story.facts if "rest" in fact.marks and fact.role == "subject"}
    for fact in story.facts[:]:
        if fact.verb == "keep" and "rest" in fact.marks:
            story.facts.remove(fact)  # it only says that nothing more goes
        elif fact.verb == "keep" and any(f.marks & {"rest"} for f in story.scan()):
            fact.kind = "put"  # set aside, so that "the rest" is all but these
            fact.marks.discard("left")
    for fact in story.facts:
        if fact.per or "soft" in fact.marks or fact.kind == "part":
            continue
        whole = wholes.get(fact.item.head)
        if whole is None and latest and latest.item.counts(fact.item) and fact.role == "subject":
            whole = latest
        is_drawn = bool(fact.marks & {"partitive", "elided", "rest", "stated-rest"})
        is_drawn |= _is_described(fact) and not (whole and _is_described(whole))
        is_drawn |= "not" in fact.marks
        if "whole" in fact.marks:
            fact.verb, fact.kind, fact.tags, is_drawn = "have", "have", [], False
            fact.who = (fact.source,) if fact.source else fact.who
            fact.to = fact.source = fact.place = fact.per = None
        is_moved = fact.kind not in _DESCRIBING and "not" not in fact.marks
        is_drawn |= not rests.isdisjoint(range(fact.order, fact.order + 4))
        is_opposed = any(_is_opposite(word, fact.verb) for word in asked)
        can_describe = fact.role == "subject" or (is_opposed and is_drawn and fact.kind == "act")
        if is_opposed:
            is_drawn, is_moved = True, False
        is_going = VERB_KINDS.get(fact.verb) == "move" and (fact.to or fact.place)
        is_elsewhere = whole and whole.place and is_going and not whole.place.is_same(is_going)
        is_elsewhere = is_elsewhere and fact.role == "subject" and fact.kind == "act"
        if (
            whole
            and (is_drawn or is_elsewhere)
            and is_going
            and story.question.marks & {"left", "still"}
        ):
            fact.kind, is_moved = "leave", True
        is_restated = fact.marks & {"still", "left", "now", "more", "total", "end"}
        if whole and can_describe and is_drawn and not (is_moved or is_restated):
            fact.kind, fact.whole = "part", whole
        elif fact.role != "aside" or "derived" in fact.marks:
            wholes.setdefault(fact.item.head, fact)
            latest = fact


def _is_described(fact: Fact) -> bool:
    """ "5 kittens are awake" """
    return fact.verb == "be" and fact.role == "subject" and any(t.slot == "what" for t in fact.tags)


def mark_sums(story: Story) -> None:
    """A count "in all", or of several people at once, is the sum of the counts that it covers."""
    candidates = [f for f in story.facts if not f.per and "checkpoint" not in f.marks]
    for fact in candidates:
        is_joint = len(fact.who) > 1 or "and" in fact.item.mods
        is_joint |= len(candidates) < 5 and _spans(
            fact, [f for f in candidates if f is not fact and f.item.head == fact.item.head]
        )
        if not ("total" in fact.marks or is_joint) or fact.kind in ("part", "scale"):
            continue
        others = [f for f in story.counting(fact.item) if f is not fact and f.kind != "part"]
        is_alike = all(
            same_verb(f.verb, fact.verb) or (not {f.kind, fact.kind} & LOSSES and f.kind != "put")
            for f in others
        )
        if len(fact.who) == 1 and fact.who[0].is_name:
            is_alike &= all(f.who == fact.who for f in others)
        if len(fact.who) > 1:
            is_alike &= all(len(f.who) == 1 and f.who[0] in fact.who for f in others)
        is_alike &= not any(f.order == fact.order and "total" in f.marks for f in others)
        if others and is_alike and not any("sum" in other.marks for other in others):
            fact.marks.add("sum")


def _spans(fact: Fact, others: list[Fact]) -> bool:
    """A day takes in its morning, and a weekend its Saturday."""
    dates = {word for tag in fact.tags if tag.slot in DATE_SLOTS for word in tag.words}
    if dates in ({"this", "day"}, {"today"}):
        within = WORDS["time of day"]
    elif dates - {"this"} == {"weekend"}:
        within = frozenset(["saturday", "sunday"])
    else:
        return False
    times = [
        {w for t in f.tags if t.slot in DATE_SLOTS for w in t.words} - {"this"} for f in others
    ]
    return (
        fact.kind != "have"
        and all((f.who, f.verb) == (fact.who, fact.verb) for f in others)
        and all(words and words <= within for words in times)
    )


def tie_sums(story: Story) -> None:
    for fact in [fact for fact in story.facts if "sum" in fact.marks]:
        others = [f for f in story.counting(fact.item) if f is not fact and f.kind != "part"]
        if len(fact.who) > 1 and {who for f in others for who in f.who} != set(fact.who):
            raise Refusal("a joint count has a share that nothing gives")
        if len(others) > 1:
            story.equations.append((selection.total_of(others), fact.amount))
            story.constructions.add("part-whole")


def tie_parts(story: Story) -> None:
    """ "Some pears are in a bowl. 7 are red and 3 are green" counts the whole by its parts."""
    whole, *parts = story.facts or [story.question]
    is_listed = len(parts) > 1 and all(
        f.whole is whole and _is_described(f) and not f.stated and f.amount.op == "given"
        for f in parts
    )
    if whole.is_vague and is_listed and len({frozenset(fact.tags) for fact in parts}) == len(parts):
        story.equations.append((whole.amount, selection.total_of(parts)))
        story.constructions.add("part-whole")


def define(story: Story, fact: Fact) -> None:
    """Give an amount to "the rest" or to a fraction."""
    whole = _whole_for(story, fact)
    if fact.stated and "all-but" in fact.marks:
        story.equations.append((fact.amount, subtract(whole, fact.stated, "all but")))
        story.constructions.add("part-whole")
    elif fact.stated is None:
        story.equations.append((fact.amount, whole))
        story.constructions.add("part-whole")
    else:
        share = scale(whole, fact.stated, "of")
        share.is_whole = not fact.item.family
        story.equations.append((fact.amount, share))
        story.constructions.add("fraction")


def _whole_for(story: Story, fact: Fact) -> Term:
    earlier = story.facts[: story.facts.index(fact)]
    item = fact.whole.item if fact.whole else fact.item
    facts = [f for f in story.counting(item) if f in set(earlier) and "echo" not in f.marks]
    is_rest = bool(fact.marks & {"rest", "of-rest"})
    if not facts:
        raise Refusal("a part comes before its whole")

    whole, *taken = facts
    if "rest" in fact.marks and not taken:
        raise Refusal("nothing has been taken, so there is no rest")
    if fact.whole:
        whole, taken = fact.whole, [f for f in facts if f.whole is fact.whole]
        if len(facts) > len(taken) + 1 or (taken and not is_rest and _narrows(fact, taken)):
            raise Refusal("cannot tell which whole a part belongs to")
    elif not (taken and all(f.kind in _DESCRIBING - {"have"} | {"put", "part"} for f in taken)):
        drawn = [f for f in taken if f.kind in LOSSES | {"take"}]
        if drawn and not is_rest and fact.stated and fact.stated.op == "given":
            is_again = taken[-1].stated is not None and "again" not in fact.marks
            if (
                not fact.marks & {"then", "own", "owned"}
                or is_again
                or taken[-1].order == fact.order
            ):
                raise Refusal("cannot tell whether a fraction is of the whole or of what is left")
        if not taken:
            return whole.amount
        if "rest" in fact.marks and all(f.kind == "have" for f in taken):
            raise Refusal("nothing has been taken, so there is no rest")
        holder = (fact.source,) if fact.source else fact.who
        holder = (
            holder if any(f.who == holder and f.kind in GAINS | {"have"} for f in facts) else ()
        )
        query = replace(fact, who=holder, place=None, tags=[], marks={"left"} if drawn else set())
        return change.held(story, replace(query, kind="have", role="object"), fact)
    if whole.kind == "need":
        raise Refusal("cannot tell which whole a part belongs to")
    total = whole.amount
    for part in taken if is_rest else ():
        total = subtract(total, part.amount, "rest")
    return total


def asked_part(story: Story, query: Fact) -> Term | None:
    """The part that the question describes, or all but that part. None if it asks for no part."""
    facts = story.counting(query.item)
    parts = [fact for fact in story.scan() if fact.kind == "part" and fact.whole]
    parts = [f for f in parts if f.whole and _is_related(query, f.whole, f)]
    is_negated = "not" in query.marks
    if not parts:
        return _complement(story, query, facts) if is_negated else None
    whole = parts[0].whole
    assert whole
    wanted = query.words - whole.words - {"be", "have"} - {w for t in query.who for w in t.words}
    wanted |= {query.item.head} - {whole.item.head}
    wanted -= WORDS["harmless"] - {part.verb for part in parts}
    if not wanted and not is_negated:
        return None
    others = [f for f in story.counting(whole.item) if f is not whole and f not in set(parts)]
    if any(f.verb != whole.verb or f.order > parts[0].order or f.stated for f in others):
        raise Refusal("cannot tell which part a change concerns")
    if any(part.whole is not whole for part in parts):
        raise Refusal("cannot tell which part a change concerns")
    if (
        query.who
        and whole.who
        and query.role != "subject"
        and not all(part.who == query.who for part in parts)
        and len(selection.of_subject(story, query, [whole, *others])) <= len(others)
    ):
        raise Refusal("cannot tell whose things a part is of")
    story.constructions.add("part-whole")
    named = [part for part in parts if wanted <= _words(part)]
    direct = [part for part in named if ("not" in part.marks) == is_negated]
    if direct:
        for fact in (whole, *others, *parts):
            story.dismiss(fact)
        return selection.total_of(direct)
    opposed = [p for p in parts if any(_is_opposite(a, b) for a in wanted for b in _words(p))]
    if not named and (is_negated or "not" in parts[0].marks):
        raise Unbound("nothing says which are meant by 'not'")
    listed = wanted <= story.scene and not any("rest" in part.marks for part in parts)
    excluded = named or (parts if len(opposed) == len(parts) or listed else [])
    if not excluded:
        raise Unbound(f"nothing says how many are '{' '.join(sorted(wanted))}'")
    total = selection.total_of([whole, *others])
    for part in parts:
        story.dismiss(part)
    for part in excluded:
        total = subtract(total, part.amount, "not" if named else "rest")
    return total


def _narrows(fact: Fact, earlier: list[Fact]) -> bool:
    """ "Half of the red ones" is a part of a part, and "the other half" a rest."""
    own = fact.item.mods | {
        w for tag in fact.tags if tag.slot in ("aside", "of") for w in tag.words
    }

    is_narrower = fact.whole is not None and fact.item.head != fact.whole.item.head
    return is_narrower or any(own & _words(part) - {"be"} for part in earlier if fact.stated)


def _words(part: Fact) -> set[str]:
    return part.words | {part.item.head}


def _is_related(query: Fact, whole: Fact, part: Fact) -> bool:
    if whole.item.counts(query.item) or query.item.counts(whole.item):
        return True
    return any((query.item.head, word) in OPPOSITES for word in _words(part))


def _complement(story: Story, query: Fact, facts: list[Fact]) -> Term:
    """ "How many did he not wash": the whole, less the ones that the verb was done to."""
    done = [fact for fact in facts[1:] if same_verb(fact.verb, query.verb)]
    done = [f for f in done if f.order != facts[0].order and not f.marks & {"not", "wish"}]
    whole = [fact for fact in facts if fact not in set(done)]
    if not done or any(f.order != whole[0].order or "not" in f.marks for f in whole):
        raise Unbound("nothing says which are meant by 'not'")
    if any(query.item.mods - f.item.mods for f in facts) or len(
        selection.of_qualifiers(story, query.tags, done)
    ) < len(done):
        raise Unbound("nothing says which are meant by 'not'")
    story.constructions.add("part-whole")
    return subtract(selection.total_of(whole), selection.total_of(done), "not")


def _is_opposite(word: str, other: str) -> bool:
    return (word, other) in OPPOSITES or (word[:2] == "un" and word_key(word[2:]) == other)

"""A number may be passed over only if its own phrase was read cleanly, and contrasts plainly.

Most wrong answers come from a number that seemed irrelevant because it had been misread.
"""

from ledger_runners.composers.arithmetic.terms import Term, walk
from ledger_runners.composers.constructions.effects import LOSSES
from ledger_runners.composers.constructions.selection import is_among, same_verb
from ledger_runners.composers.language.lexicon import KINDS, WORDS, YOUNG, is_plural
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import THEY, Fact, Story, Thing

_EXACTING = frozenset(["fraction", "conversion", "proportion"])
_SHARING = frozenset(["equal-shares", "remainder"])
_LOOSE = frozenset(["loose-verb", "loose-qualifier", "unread-clause"])
_BEARABLE = frozenset(["skipped-quantity", "unrelated-quantity", "implied-reference"])


def check(story: Story, used: list[Fact], skipped: list[Fact], steps: int) -> None:
    if not steps:
        _check_look_up(story, used, skipped)
    is_all_there = not any(f.kind in LOSSES | {"take", "put"} or "left" in f.marks for f in used)
    is_unrelated = "unrelated-quantity" in story.doubts
    if is_unrelated and steps and is_all_there and "left" in story.question.marks:
        raise Refusal("the question asks what is left, and nothing has gone")
    if skipped and "all-told" in story.question.marks:
        raise Refusal("the question asks for all the counts, and one does not fit")
    doubts = story.doubts - _BEARABLE - {"generic-rate"}
    if skipped and (
        len(doubts) > 1
        or ("loose-verb" in doubts and "combine" in story.constructions)
        or ("implied-item" in doubts and "rate×count" in story.constructions)
    ):
        raise Refusal("a number is passed over in a text with doubts")
    if skipped and steps < 2:
        _check_short(story, used, skipped)
    for fact in skipped:
        if not _is_clean(story, fact) or _may_belong(story, fact, used):
            number = (fact.stated or fact.amount).cue
            raise Refusal(f"{number} is neither used nor shown to be irrelevant")


def _check_short(story: Story, used: list[Fact], skipped: list[Fact]) -> None:
    """One step, in a text that has the makings of more, is most often half of a reading."""
    built = story.constructions
    if built & _EXACTING and any(fact.stated or fact.item.family for fact in skipped):
        raise Refusal("the text calls for more working than the answer has")
    company = {f.order for f in used if f.item.is_person and f.role != "object"}
    if "equal-shares" in built and any(f.item.is_person and f.order in company for f in skipped):
        raise Refusal("a number that is passed over may be among those who share")
    if not (built & _SHARING or any(fact.per for fact in used)):
        return
    is_plain = not (story.doubts & _LOOSE or story.clutter) and len(story.stray) < 2
    is_plain &= story.question.item.family != "money" or "skipped-quantity" in story.doubts
    is_plain |= "equal-shares" in built and not story.doubts & _LOOSE and not story.clutter
    question = story.question
    named = question.words | {question.item.head}
    rated = {
        f.order
        for f in used
        if "counted" in f.marks and named.isdisjoint((f.item.head, f.item.stuff))
    }
    for fact in skipped:
        if fact.order in rated and not fact.per and is_parallel(fact, used):
            raise Refusal("a number that is passed over may have a rate of its own")
        is_factor = fact.item.is_person or fact.item.head in KINDS["animal"]
        is_factor |= fact.item.family not in ("", "money") or fact.role == "aside"
        is_listed = any(other.order == fact.order for other in used) or is_plain
        if not (is_listed if is_parallel(fact, used) else is_plain and not is_factor):
            raise Refusal("a number that is passed over may multiply the answer")


def is_parallel(fact: Fact, used: list[Fact]) -> bool:
    """Whether it plays the same part as a number that is used: "35 pens and 7 pencils"."""
    if fact.per:
        return any(other.per and other.per.head == fact.per.head for other in used)
    return any(
        (o.verb, o.role, o.prep, o.per) == (fact.verb, fact.role, fact.prep, None) for o in used
    )


def check_operands(story: Story, goal: Term) -> None:
    """What a comparison or a fraction starts from is used, so it escapes the check on skips.

    Leaving it out of the answer still needs a word of the question that tells it apart.
    """
    question = story.question
    if question.compared or question.per or not any(fact.stated for fact in story.facts):
        return
    terms = set(walk([goal]))
    counts = [f for f in story.facts if not f.per and not f.marks & {"echo", "sum", "checkpoint"}]
    left_out = [fact for fact in counts if fact.amount not in terms]
    is_joint = question.marks & {"total", "all"} or question.who == (THEY,)
    is_joint = is_joint or (
        "plural" in question.marks and not any("plural" in f.marks for f in counts)
    )
    is_named = len(question.who) == 1 and question.who[0].is_name
    is_named &= all(fact.who and fact.who != question.who for fact in left_out)
    if is_joint and not is_named and left_out and goal.op in ("given", "unknown"):
        raise Refusal("the question asks for a total, and only one count fits it")
    for fact in left_out:
        is_sort = question.item.head in KINDS and all(
            f.item.head != question.item.head for f in counts
        )
        if (question.item.counts(fact.item) or is_sort) and not _is_told_apart(story, fact):
            raise Refusal(f"cannot tell whether '{fact.cue}' is part of what is asked")


def _is_told_apart(story: Story, fact: Fact) -> bool:
    question = story.question
    named = question.item.mods.union(*(tag.words for tag in question.tags))
    is_other = bool(fact.who) and question.who not in ((), (THEY,))
    is_other &= not any(is_among(who, question.who) for who in fact.who)
    is_other |= not same_verb(fact.verb, question.verb) and fact.kind != question.kind
    is_staged = any(f.kind == "part" or "checkpoint" in f.marks for f in story.facts)
    return is_other or is_staged or "time-scope" in story.constructions or bool(named - fact.words)


def _check_look_up(story: Story, used: list[Fact], skipped: list[Fact]) -> None:
    marks = story.question.marks
    if story.doubts - _BEARABLE or story.clutter + len(story.stray) > 2 or len(story.numbers) > 4:
        raise Refusal("the answer would be a bare look-up in a text with doubts")
    is_summing = "total" in marks and "skipped-quantity" in story.doubts
    if is_summing or marks & {"can", "would", "need", "wish", "to-do"}:
        raise Refusal("the question calls for working, and none was found")
    is_sort = any(fact.item.mods - story.question.item.mods for fact in used)
    if is_sort and "unrelated-quantity" in story.doubts:
        raise Refusal("the other things counted may be sorts of what is asked")
    is_changed = bool(marks & {"now", "left"}) and "unrelated-quantity" in story.doubts
    if is_changed and any(fact.role == "subject" for fact in skipped):
        raise Refusal("what the other things do may change the count")
    if skipped and not all(_states_answer(story, fact) for fact in used):
        raise Refusal("no count is stated in the question's own words")


def _states_answer(story: Story, fact: Fact) -> bool:
    question = story.question
    is_same_deed = same_verb(fact.verb, question.verb) or fact.kind == question.kind == "have"
    is_same_deed |= question.verb == "have" and fact.kind in ("gain", "make")
    is_plain = not fact.marks & {"to-do", "wish", "can", "not"} and question.verb != "keep"
    is_plain &= not fact.item.family or not any(t.slot in ("before", "after") for t in fact.tags)
    is_asked = not any("rest" in f.marks or (f.stated and f.kind == "part") for f in story.facts)
    return is_same_deed and is_plain and is_asked


def _is_clean(story: Story, fact: Fact) -> bool:
    noun = fact.amount.noun
    if fact.kind == "part" and fact.verb not in ("be", "have") and story.question.kind == "have":
        return "passive" in fact.marks and "left" not in story.question.marks  # "4 fly to a tree"
    if fact.kind == "part" and fact.words & WORDS["spoiled"] and "left" in story.question.marks:
        return False
    is_unlabelled = fact.item.head in WORDS["container"] and not fact.item.mods
    if is_unlabelled and "rate×count" in story.constructions and "counted" not in fact.marks:
        return any(other.per and other.per.head == fact.item.head for other in story.facts)
    if (
        fact.role == "subject"
        and "partitive" in fact.marks
        and story.counting(fact.item)[:1] == [fact]
    ):
        return False  # "12 of the sleepers" are some of those counted under another name
    if (
        (fact.role, fact.kind) == ("subject", "act")
        and "joined" in fact.marks
        and any(f.order == fact.order - 1 and f.role == "object" for f in story.counting(fact.item))
    ):
        return False  # "and 2 cups for the trail mix" has no verb of its own
    if fact.verb == story.question.item.head:
        return False  # "35 Mars rocks"
    if (
        fact.amount.value > 1
        and noun
        and not is_plural(noun)
        and "elided" not in fact.marks
        and not fact.item.family
    ):
        return False
    is_unread = fact.kind == "unknown" and fact.verb != story.question.verb
    if is_unread and fact.role != "aside" and fact.item.head == story.question.item.head:
        return False
    objects = {word for tag in fact.tags if tag.slot == "what" for word in tag.words}
    return story.question.item.head not in objects


def _may_belong(story: Story, fact: Fact, used: list[Fact]) -> bool:
    """Whether the question's words could take this count in, for all that it differs."""
    question, item = story.question, story.question.item
    if item.head in KINDS and fact.item.mods & KINDS[item.head]:
        return True
    if fact.per and any({item.head, fact.item.head} <= KINDS[k] for k in ("animal", "person")):
        return True  # puppies are dogs
    if not item.counts(fact.item) and fact.kind in ("gain", "make") and fact.role == "object":
        # What was bought may have cost money, and tetras may be fish.
        is_open = item.family == "money" or item.head in KINDS or len(used) > 2
        is_new = not any(f.order < fact.order for f in story.counting(fact.item))
        is_new &= any(other.order < fact.order for other in used)
        if is_open and is_new and question.kind == "have":
            return True
    if not item.counts(fact.item) and _may_be_a_sort(item, fact, used):
        return True
    if not item.counts(fact.item):
        is_named = fact.item.head in question.words and "other-lot" not in fact.marks
        return (item.head in fact.item.mods and "counted" not in fact.marks) or is_named
    if question.compared and question.than:
        return False
    if item.family == "money" and fact.verb == "buy" and not fact.item.family and not question.tags:
        return fact.who == question.who and "counted" not in fact.marks
    if (
        item.family == "money"
        and "size" in fact.marks
        and fact.kind == "gain"
        and not question.tags
    ):
        return fact.who == question.who  # "gets a $20 haircut"
    companions = {word for tag in fact.tags if tag.slot == "with" for word in tag.words}
    if any(who.head in companions for who in question.who):
        return True
    is_net = question.verb in ("make", "earn", "save", "gain", "win") and item.family == "money"
    if is_net and fact.kind not in ("gain", "make", "have"):
        return True  # what was made may be the takings less the costs
    if "listed" in question.marks and any(tag.slot == "act" for tag in question.tags):
        return fact.kind != "have"
    if any(other in fact.siblings and other.per for other in used) and not fact.per:
        return True  # "$4 for the first mile and $2 for each mile after"
    is_theirs = any(is_among(who, question.who) for who in fact.who) or not question.who
    if is_theirs and same_verb(fact.verb, question.verb) and fact.item.mods - item.mods:
        return not _is_other_variety(item.mods, fact.item.mods) and not question.tags
    return False


def _may_be_a_sort(item: Thing, fact: Fact, used: list[Fact]) -> bool:
    """Listed with oak trees and elm trees, cedars may be trees too."""
    listed = [
        f for f in used if f.order == fact.order and f.item.head == item.head and not f.item.stuff
    ]
    is_sorted = any(f.item.mods - item.mods - WORDS["adjective"] for f in listed)
    return (is_sorted and not fact.item.family and not fact.per) or (
        item.head,
        fact.item.head,
    ) in YOUNG


def _is_other_variety(wanted: frozenset[str], found: frozenset[str]) -> bool:
    """Red against blue, or rice against flour; but not paint against white."""
    sorts = [bool(words & WORDS["adjective"]) for words in (wanted - found, found - wanted)]
    return sorts[0] == sorts[1] or bool(wanted & found) or not wanted

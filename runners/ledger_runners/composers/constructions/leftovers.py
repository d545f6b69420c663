"""Words that carry arithmetic must have been read by a construction, or the reader refuses.

"Both buy a hat", "the same number on Tuesday" and "walks back" each hide a step with no number.
"""

from itertools import pairwise

from ledger_runners.composers.constructions.effects import GAINS, LOSSES
from ledger_runners.composers.constructions.selection import same_verb
from ledger_runners.composers.language.lexicon import COMPARATIVES, KINDS, VERB_KINDS, WORDS
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import DATE_SLOTS, THEY, Fact, Story
from ledger_runners.composers.story.referents import word_key

DIVISIONS = frozenset(["equal-shares", "equal-groups", "remainder"])
_CHANGING = GAINS | LOSSES | {"put", "unknown"}


def check(story: Story, used: list[Fact]) -> None:
    weighty = story.stray & WORDS["weighty"]
    if not story.constructions & DIVISIONS:
        weighty |= story.stray & WORDS["dividing"]
    if weighty:
        raise Refusal(f"no construction reads '{min(weighty)}' here")
    question = story.question
    loose = {mark.removeprefix("particle-") for mark in question.marks} & {"between", "about"}
    if loose := loose | {tag.slot for tag in question.tags} & WORDS["weighty"]:
        raise Refusal(f"the question's '{min(loose)}' is not bound")
    spans = {tag for tag in question.tags if tag.slot == "span"} - {t for f in used for t in f.tags}
    if spans or any("span" in f.marks and "counted" not in f.marks for f in story.facts):
        raise Refusal("the question's span of time is not bound")
    if {"listed", "bystander"} <= question.marks:
        raise Refusal("someone whom the question names is not bound")
    postures = {word for fact in used for word in fact.words if VERB_KINDS.get(word) == "rest"}
    if "posture" in question.marks and len(postures) > 1:
        raise Refusal(f"cannot tell which of them are '{question.cue}'")
    novel = {word for word in story.stray if word_key(word) not in story.scene} - WORDS["harmless"]
    novel -= WORDS["idle"]
    if "loose-verb" not in story.doubts:
        novel &= {who.head for who in question.who}
    if novel or ("loose-verb" in story.doubts and question.kind == "unknown"):
        raise Refusal("the question asks about something that the story does not tell")
    if {"loose-verb", "loose-qualifier"} <= story.doubts:
        raise Refusal("the question asks about something that the story does not tell")
    if story.constructions & (DIVISIONS | {"rate×count"}) and "uncounted-item" in story.doubts:
        raise Refusal("something with no number is listed beside a rate or its count")
    _check_states(story, [fact for fact in used if fact.kind == "have"])
    _check_rates(story, used)
    for first, second, third in zip(used, used[1:], used[2:], strict=False):
        is_itemized = (
            first.order == third.order
            and set(first.tags) <= set(third.tags)
            and {"elided"} <= second.marks
            and bool(second.tags)
        )
        if is_itemized and first.amount.value == second.amount.value + third.amount.value:
            raise Refusal(
                "one count may be part of another"
            )  # "35 hats, 20 to men and 15 to women"
    for fact in used:
        if word := _unread_word(story, fact):
            raise Refusal(f"no construction reads '{word}' beside '{fact.cue}' here")
    for clause in story.unnumbered:
        if _may_count(story, clause):
            raise Refusal(f"'{clause.cue}' has no number, and may change the answer")


def _check_states(story: Story, states: list[Fact]) -> None:
    """Counts that stand side by side are added by default, so look for a reason not to."""
    question, built = story.question, story.constructions
    if "change" in built and any(
        "can" in f.marks or (f.cue == "holds" and f.item.is_person) for f in states
    ):
        raise Refusal("what something can hold is not what it holds")
    if built != {"combine"}:
        return
    dated = [f.who for f in states if any(tag.slot in DATE_SLOTS for tag in f.tags)]
    if len(set(dated)) < len(dated) and "total" not in question.marks and not question.tags:
        raise Refusal("counts of different times may be of the same things")
    if "of-rest" in question.marks:
        raise Refusal("nothing has been taken, so there is no rest")


def _check_rates(story: Story, used: list[Fact]) -> None:
    for before, rate in pairwise(used):
        is_alike = (before.kind, before.item.head) == (rate.kind, rate.item.head)
        if rate.per and rate.per.family and is_alike and not before.per and "joined" in rate.marks:
            raise Refusal("cannot tell how far 'each' reaches")  # "walks 3 and runs 2 each day"
    for rate in used if "conversion" in story.constructions else ():
        is_some_days = rate.verb == "work" or any(t.slot in ("date", "from") for t in rate.tags)
        if rate.per and rate.per.head == "day" and (is_some_days or rate.per.mods):
            raise Refusal("cannot tell on how many days of a week it is done")


def _unread_word(story: Story, fact: Fact) -> str:
    marks, is_divided = fact.marks, bool(story.constructions & DIVISIONS)
    if "equally" in marks and not is_divided and not fact.per:
        return "equally"
    if "all" in marks and fact.role == "object" and "total" not in marks:
        return "both"
    if "bystander" in marks and any(f.per and f.per.is_person for f in (fact, story.question)):
        return "and"
    if "other" in fact.item.mods and fact is story.facts[0]:
        return "other"
    if "elided" in marks and fact.role == "aside" and fact.prep in ("from", "to"):
        return fact.prep
    spans = {word for tag in fact.tags if tag.slot == "span" for word in tag.words}
    if fact.per and spans - {fact.per.head}:
        return min(spans)
    if "several" in marks and "total" not in marks:
        return "and"
    if "listed" in marks and not is_divided and _lists_others(fact):
        return "and"
    is_sort = fact.item.head != story.question.item.head and story.question.item.counts(fact.item)
    if "listed" in marks and is_sort and any(tag.slot == "what" for tag in fact.tags):
        return "and"
    if fact.item.family == "calendar" and any(tag.slot == "date" for tag in fact.tags):
        return "years"  # an age at another time
    if "particle-back" in marks and not fact.source:
        return "back"
    if fact.role != "aside" and fact.kind not in ("have", "measure") and _has_companion(fact):
        return "and"
    words = {word for tag in fact.tags if tag.slot != "aside" for word in tag.words}
    words = (words | fact.item.mods) & COMPARATIVES.keys()
    return min(words | {tag.slot for tag in fact.tags} & WORDS["weighty"], default="")


def _lists_others(fact: Fact) -> bool:
    """ "On Monday and Tuesday", "to Mia and Tom": the number may be for each of them."""
    slots = [tag.slot for tag in fact.tags if tag.slot not in ("aside", "act", "what")]
    return len(slots) > len(set(slots)) and "total" not in fact.marks


def _has_companion(fact: Fact) -> bool:
    """ "Mia and Tom bought a $5 ticket" may be one ticket or two."""
    return len(fact.who) > 1 and "wrapped" in fact.marks


def _may_count(story: Story, clause: Fact) -> bool:
    question = story.question
    if story.constructions & DIVISIONS or "gap" in story.bound:
        return "equal-groups" in story.constructions and bool(question.marks & {"of-rest", "still"})
    if any(fact.is_vague or "checkpoint" in fact.marks for fact in story.facts):
        return False  # the clause is the change that the counts around it measure
    if (
        "rate×count" in story.constructions
        and clause.kind in ("have", "act", "unknown")
        and clause.order < question.order
        and clause.order > story.facts[-1].order
    ):
        return True  # "the top floor is closed"
    is_newcomer = (
        bool(clause.who)
        and clause.who[0].is_name
        and not any(clause.who[0] in (*f.who, f.to, f.source) for f in story.scan())
    )
    if is_newcomer and question.who == (THEY,):
        return True
    if question.kind == "have":
        if clause.kind in ("arrive", "leave"):
            return question.item.is_person or question.item.head in KINDS["animal"]
        if clause.kind == "task":
            return "left" in question.marks
        if clause.kind == "have":
            return "also" in clause.marks
        is_reporting = any(
            f.order == clause.order + 1 and "lead-that" in f.marks for f in story.facts
        )
        return clause.kind in _CHANGING and not is_reporting
    if clause.kind == "gain" and any("price" in fact.marks for fact in story.facts):
        return not clause.marks & {"about-them", "all"}  # it may buy only some of the things
    is_alike = same_verb(clause.verb, question.verb) or clause.kind == question.kind
    return (is_alike or clause.kind == "arrive") and not clause.marks & {"wish", "lead-if"}

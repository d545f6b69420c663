"""A number may be passed over only if it was read cleanly, and is plainly about something else.

Most wrong answers come from a number that seemed irrelevant because it had been misread. Each rule
here says whether a skipped fact may matter after all.
"""

from ledger_runners.composers.constructions.units import is_convertible
from ledger_runners.composers.constructions.working import Construction
from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import KINDS, VERBS, WORDS, Act, same_verb
from ledger_runners.composers.review.reading import Solved, terms_of
from ledger_runners.composers.story.facts import Fact, Form, Mark, Role, Slot, Standing, Thing

_HOLDING = frozenset([Act.HAVE, Act.GAIN, Act.MAKE])


def unexplained_number(reading: Solved) -> str | None:
    """The guard on every number that the answer does not use."""
    placed = {term for fact in reading.story.facts for term in terms_of(fact)}
    if lost := [number for number in reading.story.numbers if number not in placed]:
        return f"cannot tell what {lost[0].cue} counts"
    for fact in reading.skipped:
        rules = _FOR_CONTRASTED if fact in reading.contrasted else _FOR_UNRELATED
        if any(rule(reading, fact) for rule in rules) and not counts_the_others(reading, fact):
            number = (fact.stated or fact.amount).cue or f"'{fact.cue}'"
            return f"{number} is neither used nor shown to be irrelevant"
    return None


def counts_the_others(reading: Solved, fact: Fact) -> bool:
    """The 2 of "picked 2 pumpkins; the first weighs ..." or of "in those 2 days"."""
    counts = [other for other in reading.used if not other.per and not other.has(Mark.TOTAL)]
    if {Mark.IN_QUESTION, Mark.DEFINITE} <= fact.marks:
        return fact.amount.value == len(counts) > 1
    named = {(f.who, f.tags) for f in reading.story.facts if fact.item.head in f.words}
    return fact.amount.value == len(named) > 1 and Thing(fact.item.head) not in reading.things


def _is_misparsed(reading: Solved, fact: Fact) -> bool:
    """ "35 Mars rocks", or a number in the question's own clause."""
    noun, question = fact.amount.noun, reading.question
    is_singular = fact.amount.value > 1 and bool(noun) and not lexicon.is_plural(noun)
    if is_singular and not (fact.has(Mark.ELIDED) or fact.item.family):
        return True
    return fact.clause == question.clause or question.item.head in {
        fact.verb,
        *fact.tagged(Slot.WHAT),
    }


def _is_net(reading: Solved, fact: Fact) -> bool:
    """ "sells for $12, and spends $5; how much does she make", or a part before "the rest"."""
    if fact.form is Form.FRACTION:
        return any(other.form is Form.REST for other in reading.story.facts)
    is_made = reading.question.verb in VERBS["earning"] | VERBS["gains money"]
    return is_made and fact.item.is_money and fact.act not in _HOLDING


def _is_loose_aside(reading: Solved, fact: Fact) -> bool:
    """ "walks for 3 miles", "gets a $20 haircut", "walks 3 miles with Mia" """
    is_aside = fact.role is Role.ASIDE and not fact.per and fact.amount not in reading.work.rated
    if is_aside and not any((f.role, f.prep) == (fact.role, fact.prep) for f in reading.used):
        return True
    is_joint = any(who.head in fact.tagged(Slot.WITH) for who in reading.question.who)
    return is_joint or (fact.has(Mark.SIZE) and fact.act is Act.GAIN)


def _has_moved(reading: Solved, fact: Fact) -> bool:
    """ "5 of them fly to a tree", "sees 9 more" """
    if fact.has(Mark.MORE):
        return fact.act is Act.SEE or (fact.role is Role.SUBJECT and not reading.steps)
    is_part = any(
        f.amount is fact.amount and f.standing is Standing.PART for f in reading.work.facts
    )
    if not is_part or Construction.PART_WHOLE in reading.work.constructions:
        return False
    is_marred = fact.has(Mark.PASSIVE) or fact.words & WORDS["spoiled"]
    return reading.question.has(Mark.LEFT, Mark.STILL) if is_marred else not fact.is_state


def _may_be_asked_for(reading: Solved, fact: Fact) -> bool:
    """Her "old friends" are among her friends, and "3 cans of white" may be of paint."""
    question = reading.question
    if question.has(Mark.START) and reading.problem.goal.op == "unknown":
        return fact.is_state  # a start is worked back from every later count
    heads = {who.head for who in question.who if not who.mods & WORDS["adjective"]}
    if question.has(Mark.PLURAL) and heads & {who.head for who in fact.holders}:
        return True
    if question.than or not question.item.is_other_sort(fact.item):
        return False
    return len(set(map(_has_adjective, (question.item, fact.item)))) > 1


def _has_adjective(item: Thing) -> bool:
    return any(lexicon.entry(word).is_adjective for word in item.mods)


def _is_akin(reading: Solved, fact: Fact) -> bool:
    """Whether it counts the same things under another name, or in another unit."""
    item = fact.item
    names = {*item.words, lexicon.YOUNG_OF.get(item.head)}
    for thing in reading.things:
        is_same = thing.head in names or thing.counts(item) or item.counts(thing)
        if is_same or _is_like_measure(item, thing) or _may_be_a_sort(reading, item, thing):
            return True
    holders = {word for other in reading.used for who in other.who for word in who.words}
    return item.head in reading.question.words | holders


def _is_like_measure(item: Thing, thing: Thing) -> bool:
    if thing.family in ("", "coin"):
        return False
    is_alike = thing.family.split()[-1:] == item.family.split()[-1:]
    return is_alike or is_convertible(item, thing) or (item.is_time and thing.is_time)


def _may_be_a_sort(reading: Solved, item: Thing, kind: Thing) -> bool:
    """Whether a word that the lists lack may be one more sort of fruit, or of people."""
    if item.family or (kind.head in WORDS["young"] and item.head in WORDS["grown"]):
        return False
    if kind.is_person and item.is_person:
        return kind.head in KINDS or kind.head in WORDS["crowd"]
    if kind.head not in KINDS:
        return kind.head in WORDS["general"]
    is_plain = {fact.item.head for fact in reading.story.facts} & {kind.head, *KINDS[kind.head]}
    homes = [members for members in KINDS.values() if item.head in members]
    return is_plain != {kind.head} and all(members & KINDS[kind.head] for members in homes)


def _is_listed_alike(reading: Solved, fact: Fact) -> bool:
    """Listed with oak trees, cedars may be trees. Listed with cars, vans may have wheels too."""
    asked = reading.question.item
    named = reading.question.words | {asked.head}
    for other in (f for f in reading.used if f.clause == fact.clause and not (f.per or fact.per)):
        item = other.item
        is_sort = item.head == asked.head and item.mods - asked.mods - WORDS["adjective"]
        is_rated = other.amount in reading.work.rated and named.isdisjoint((item.head, item.stuff))
        are_sharers = reading.is_divided and item.is_person and fact.item.is_person
        if (is_sort and not item.stuff) or (is_rated and other.role is fact.role) or are_sharers:
            return True
    return False


def _may_hold_some(reading: Solved, fact: Fact) -> bool:
    """ "buys 2 packs", "3 pairs", "4 times", "half of the hens", "doubles the order" """
    head = fact.item.head
    is_filled = head in WORDS["filled"] and not fact.item.mods and not fact.per
    is_open = (
        head in WORDS["collective"] | WORDS["occasion"] and fact.item.stuff not in WORDS["paired"]
    )
    return is_filled or is_open or fact.form is Form.FRACTION or fact.act is Act.SCALE


def _may_multiply(reading: Solved, fact: Fact) -> bool:
    """ "3 boys ate 2 buns", "gave 2 buns to 3 boys", "ran 2 miles for 3 days" """
    beside = [
        other for other in reading.used if other.is_beside(fact) and not other.has(Mark.TOTAL)
    ]
    is_factor = fact.has(Mark.AGENT) or fact.prep == "to" or fact.act is Act.DIVIDE
    is_factor = is_factor or (fact.item.is_time and fact.prep in ("for", "on"))
    return is_factor and bool(beside) and not fact.is_state


def _is_unannounced(reading: Solved, fact: Fact) -> bool:
    """ "3 more ducks" are more of something, and mugs that are bought cost money."""
    question, earlier = reading.question, [f for f in reading.story.facts if f.clause < fact.clause]
    if not earlier or any(other.item.head == fact.item.head for other in earlier):
        return False
    is_open = question.is_state and (question.item.is_money or question.item.head in KINDS)
    is_alone = not any(other.is_beside(fact) for other in reading.used)
    is_gained = fact.act in (Act.GAIN, Act.MAKE) and is_alone
    return fact.has(Mark.MORE, Mark.PARTITIVE) or (is_open and is_gained)


_FOR_CONTRASTED = (_is_misparsed, _is_net, _is_loose_aside, _has_moved, _may_be_asked_for)
_FOR_UNRELATED = (
    *(_is_misparsed, _is_net, _is_akin, _is_listed_alike),
    *(_may_hold_some, _may_multiply, _is_unannounced),
)


def unsafe_look_up(reading: Solved) -> str | None:
    """An answer with no working must be picked from other counts, in the question's own words."""
    question = reading.question
    if reading.steps or any("dozen" in given.cue for given in reading.solution.givens):
        return None
    if not reading.skipped:
        return "the question only repeats a number, so something was not understood"
    if _calls_for_working(reading):
        return "the question calls for working, and none was found"
    if not all(_states_answer(question, fact) for fact in reading.used):
        return "no count is stated in the question's own words"
    return None


def _calls_for_working(reading: Solved) -> bool:
    question = reading.question
    if question.mood is not Mood.ACTUAL or question.is_wanted or question.has(Mark.TO_DO):
        return True
    if question.has(Mark.NOW, Mark.LEFT) and not reading.contrasted:
        return any(fact.role is Role.SUBJECT for fact in reading.skipped)
    names = [[who for who in fact.who if who.is_name] for fact in (question, *reading.contrasted)]
    are_others = all(names) and names[0] not in names[1:] and len(names[0]) == 1
    return question.has(Mark.TOTAL) and bool(reading.contrasted) and not are_others


def _states_answer(question: Fact, fact: Fact) -> bool:
    is_same = same_verb(fact.verb, question.verb) or (question.is_state and fact.act in _HOLDING)
    is_plain = fact.mood is Mood.ACTUAL and not fact.has(Mark.TO_DO, Mark.NOT)
    return is_same and is_plain and fact.role is not Role.ASIDE

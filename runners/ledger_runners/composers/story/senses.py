"""What a verb does in its clause: "3 flew away" is a leaving, and "takes 3 photos" a making."""

from ledger_runners.composers.arithmetic.terms import constant, exact
from ledger_runners.composers.language.frames import Mood
from ledger_runners.composers.language.lexicon import ACTS, FACTORS, VERBS, WORDS, Act
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATES,
    THEY,
    Fact,
    Form,
    Mark,
    Role,
    Slot,
    Story,
    is_among,
)

_STOCKING = frozenset([Act.GAIN, Act.ARRIVE, Act.PUT])


def settle_senses(story: Story) -> Story:
    """Settle every verb's act, and whether each "more" compares or adds."""
    facts: list[Fact] = []
    latest: dict[str, Fact] = {}
    doers: set[tuple[object, str]] = set()
    for fact in story.facts:
        if fact.compared and not fact.than:
            is_begun = not doers.isdisjoint([(fact.who, fact.verb), (fact.who, "have")])
            fact = _settle_more(fact, latest.get(fact.item.head), is_begun, story.question)
        fact = with_sense(fact)
        if fact.has(Mark.EACH) and len(fact.who) > 1:  # "Mia and Tom each have 3"
            facts += [fact.but(who=(who,)) for who in fact.who]
        else:
            facts.append(fact)
        if not fact.per:
            latest[fact.item.head] = fact
            doers.add((fact.who, fact.verb))
    moment = story.moment and with_sense(story.moment)
    return story.but(facts=facts, question=with_sense(story.question), moment=moment)


def _settle_more(fact: Fact, previous: Fact | None, is_begun: bool, question: Fact) -> Fact:
    """With no "than", "3 more" is just 3, unless another's count stands beside it."""
    is_growth = fact.act is Act.MAKE and fact.item.family and fact.compared != "times"
    if fact.compared != "more" and not is_growth:
        return fact
    is_rival = previous is not None and _is_rival(previous, fact, is_begun)
    if is_rival and fact.is_state:
        return fact
    if is_rival or is_share(fact) or (previous and _may_compare(previous, fact, question)):
        raise Refusal("cannot tell whether 'more' compares or adds")
    form = Form.NUMBER if fact.stated else fact.form
    added = fact.but(amount=fact.stated or fact.amount, stated=None, compared="", form=form)
    return added.marked(Mark.MORE)


def is_share(fact: Fact) -> bool:
    """Whether its number is a share of something, as in "20% more" or "a third fewer"."""
    if fact.stated is None:
        return False
    is_fraction = fact.stated.value < 1 and not fact.item.family and "." not in fact.stated.cue
    return is_fraction or fact.stated.cue.endswith("%")


def _is_rival(previous: Fact, fact: Fact, is_begun: bool) -> bool:
    if previous.verb != fact.verb or (
        not fact.is_state and (is_begun or fact.to or fact.has(Mark.THEN))
    ):
        return False
    if fact.is_state and previous.item.is_other_sort(fact.item):
        return True
    is_named = bool(previous.who and fact.who) and THEY not in (*previous.who, *fact.who)
    return is_named and not is_among(previous.who[0], fact.who)


def _may_compare(previous: Fact, fact: Fact, question: Fact) -> bool:
    """ "30 red and 5 more blue" may be 5 blue, or 35. So may "5 more on Friday"."""
    if previous.verb != fact.verb or fact.has(Mark.THEN) or fact.is_vague:
        return False
    if question.is_state and fact.act in _STOCKING:
        return False
    is_other_day = (
        bool(fact.tagged(Slot.DATE) & WORDS["day of the week"]) and previous.tags != fact.tags
    )
    return (
        previous.item.is_other_sort(fact.item)
        or is_other_day
        or bool(question.tagged(*DATES) & fact.tagged(*DATES) - previous.words)
    )


def with_sense(fact: Fact) -> Fact:
    """The fact with the act that its verb has here."""
    if fact.act is Act.SCALE:
        return _as_scaling(fact)
    if fact.verb in VERBS["staying"] and (fact.form is Form.ASKED or fact.is_state):
        return fact.but(act=Act.HAVE).marked(Mark.LEFT)
    if fact.role is Role.SUBJECT:
        is_handled = fact.has(Mark.PASSIVE) and fact.act is not Act.REST  # not "are parked"
        return fact if is_handled else _with_motion(fact)
    if fact.has(Mark.PASSIVE) and fact.role is Role.OBJECT:
        return _as_received(fact)

    if fact.act is Act.MOVE and fact.item.family:
        return fact.but(verb=fact.verb.partition("_")[0])  # "walked 2 miles back"
    return fact.but(act=_act_on_object(fact))


def _as_scaling(fact: Fact) -> Fact:
    """ "She doubles her stamps" """
    if fact.per_size:
        return fact
    if fact.form is not Form.BARE or fact.per or fact.mood is not Mood.ACTUAL:
        raise Refusal(f"no construction reads '{fact.cue}' here")
    factor = FACTORS[fact.verb.partition("_")[0]]
    tags = tuple(tag for tag in fact.tags if tag.slot not in (Slot.WHAT, Slot.ASIDE))
    return fact.but(amount=constant(exact(factor)), form=Form.NUMBER, tags=tags)


def _as_received(fact: Fact) -> Fact:
    """ "Mia was given 3" """
    if fact.act is not Act.GIVE and fact.verb not in VERBS["paying"]:
        return fact.but(act=Act.UNKNOWN)
    if fact.tagged(Slot.NEAR):
        raise Refusal(f"cannot tell who is '{fact.cue}'")
    also = VERBS["earning"] | {fact.verb}
    return fact.but(verb="get", act=Act.GAIN, also_verbs=also, marks=fact.marks - {Mark.PASSIVE})


def _act_on_object(fact: Fact) -> Act:
    if fact.act in (Act.ARRIVE, Act.LEAVE) and fact.role is Role.OBJECT:
        return Act.UNKNOWN
    if fact.act is Act.KEEP and fact.clause == 1:
        return Act.HAVE
    if fact.act is Act.TAKE and fact.verb in VERBS["lasting"]:
        return _act_of_taking(fact)
    is_handed = fact.act is Act.DIVIDE or fact.verb.removesuffix("_back") in VERBS["conveying"]
    if is_handed and fact.to and fact.to.is_person and not (fact.per or fact.has(Mark.EQUALLY)):
        return Act.GIVE
    if fact.verb.endswith("_back") and fact.verb not in ACTS:
        return Act.UNKNOWN
    return fact.act


def _act_of_taking(fact: Fact) -> Act:
    if fact.item.head in WORDS["recording"] and not fact.source:
        return Act.MAKE
    is_impersonal = not any(who.is_person for who in fact.who) and not fact.source
    is_measure = fact.per or fact.unit_of or not any(who.head for who in fact.who)
    return Act.MEASURE if fact.item.is_time or (is_impersonal and is_measure) else Act.TAKE


def _with_motion(fact: Fact) -> Fact:
    """Whether counted things come, go or stay: "3 birds flew away", "4 got on the bus"."""
    if fact.verb == "get" and (fact.source or fact.place):
        fact = fact.but(verb="get_off" if fact.source else "get_on", act=Act.MOVE)
    if act := _direction(fact):
        return fact.but(act=act)
    if fact.is_state:
        return fact
    if fact.act is Act.REST or fact.has(Mark.POSTURE):
        return fact.but(act=Act.HAVE).marked(Mark.POSTURE)
    return fact.but(act=Act.OTHER)


def _direction(fact: Fact) -> Act | None:
    particle = fact.verb.partition("_")[2]
    if fact.act in (Act.ARRIVE, Act.LEAVE):
        return fact.act
    if fact.has(Mark.MORE) and not fact.is_state and (particle, fact.act) == ("out", Act.OTHER):
        return Act.ARRIVE  # "8 more try out"
    if fact.act is Act.MAKE and fact.place and not fact.tagged(Slot.WHAT):
        return Act.ARRIVE  # "4 plums grew on the tree"
    if _is_going(fact, particle):
        return Act.LEAVE
    is_coming = fact.act is Act.MOVE and particle in WORDS["inward"]
    return Act.ARRIVE if is_coming or (fact.has(Mark.MORE) and not fact.is_state) else None


def _is_going(fact: Fact, particle: str) -> bool:
    if particle in WORDS["outward"] or (fact.act is Act.MOVE and fact.source and not fact.to):
        return not fact.is_state
    is_spent = fact.act in (Act.CONSUME, Act.LOSS) and not fact.tagged(Slot.WHAT)
    return is_spent and fact.verb not in VERBS["ingesting"]

"""A reading's doubts and other signals, and the certificate that weighs them."""

from functools import cache
from importlib.resources import files

from ledger import Certificate
from ledger_runners.composers.constructions.working import Construction
from ledger_runners.composers.doubts import LOOSE, Doubt
from ledger_runners.composers.language.lexicon import Act
from ledger_runners.composers.review import skips, unnumbered
from ledger_runners.composers.review.reading import Solved, is_bare_holding
from ledger_runners.composers.story.facts import Fact, Mark, Thing

CERTIFICATE_FILE = "certificate.json"
_PLAIN_WORDS = 4  # "Mia buys 3 pens"
_WORDS_OF_A_SPLIT = 6  # "into 3 groups and keeps one"


@cache
def certificate() -> Certificate:
    """The bundled certificate, which `make certificate` fits."""
    return Certificate.from_json(files(__package__).joinpath(CERTIFICATE_FILE).read_bytes())


def _doubtful_skips(reading: Solved) -> list[Fact]:
    """Where named people only have, get and give one thing, what others do is surely beside it."""
    facts = reading.story.facts
    if all(is_bare_holding(fact) and fact.item == facts[0].item for fact in facts):
        return []
    skipped = [fact for fact in reading.skipped if not _is_beside_the_point(reading, fact)]
    return [fact for fact in skipped if not skips.counts_the_others(reading, fact)]


def _is_beside_the_point(reading: Solved, fact: Fact) -> bool:
    """Someone else's count, what each of "3 boxes" holds or costs, or a distance amid spending."""
    asked = reading.question
    if fact in reading.contrasted and len(asked.who) == len(fact.who) == 1:
        return asked.who[0].is_name and fact.who[0].is_name and asked.who != fact.who
    if reading.steps != 1:
        return False
    if fact.per is None:
        return "length" in fact.item.family and reading.work.constructions == {Construction.CHANGE}
    return _describes_the_counted(reading, fact.per, fact)


def _describes_the_counted(reading: Solved, per: Thing, rate: Fact) -> bool:
    if any(fact.item.family for fact in reading.used):
        return False
    is_told_with = any(fact.clause == rate.clause for fact in reading.used)
    return bool(rate.item.family) or (is_told_with and reading.question.item.counts(per))


def _unlike(reading: Solved, facts: list[Fact]) -> list[Fact]:
    """Those that play another part than any used number does. "3 pens and 7 inks" are alike."""
    parts = {(fact.verb, fact.role, fact.prep, fact.per) for fact in reading.used}
    return [fact for fact in facts if (fact.verb, fact.role, fact.prep, fact.per) not in parts]


def _is_generic_subject(fact: Fact) -> bool:
    is_thing = fact.has(Mark.PLURAL) and not any(who.is_person for who in fact.who)
    return is_thing and not fact.per and fact.act in (Act.HAVE, Act.MEASURE)


def doubts_of(reading: Solved) -> set[Doubt]:
    """Those that the constructions noted, and those that show in what was and was not used."""
    skipped = _doubtful_skips(reading)
    found = {
        Doubt.SKIPPED: reading.contrasted.intersection(skipped),
        Doubt.UNRELATED: set(skipped) - reading.contrasted,
        Doubt.SKIPPED_RATE: any(fact.per for fact in skipped),
        Doubt.UNREAD_CLAUSE: unnumbered.later_clauses(reading),
        Doubt.UNCOUNTED_ITEM: unnumbered.has_uncounted_item(reading),
        Doubt.GENERIC_SUBJECT: any(map(_is_generic_subject, reading.used)),
    }
    return reading.work.doubts | {doubt for doubt in found if found[doubt]}


def signals_of(reading: Solved) -> dict[str, bool | float | str]:
    """All that the certificate may go by. A doubt or a construction is there only if it holds."""
    doubts = doubts_of(reading)
    others = doubts - {Doubt.SKIPPED, Doubt.UNRELATED}
    unlike = _unlike(reading, _doubtful_skips(reading))
    unweighed = set(unlike) - reading.contrasted
    names = sorted(map(str, (*doubts, *reading.work.constructions)))
    if reading.steps == 1 and not (unweighed or doubts & LOOSE):
        names.append("one-plain-step")
    return dict.fromkeys(names, True) | {
        "doubts": len(others),
        "doubts-beside-a-skip": len(others) if doubts - others else 0,
        "loose-matches": len(doubts & LOOSE),
        "numbers-in-question": sum(fact.has(Mark.IN_QUESTION) for fact in reading.used),
        "spare-words": _spare_words(reading),
        "stray-words-by-a-product": len(reading.stray) if _multiplies(reading) else 0,
        "unlike-skips": len(unweighed),
        "unlike-skips-by-a-measure": len(unlike) if reading.question.item.family else 0,
    }


def _multiplies(reading: Solved) -> bool:
    return any(step.term.op not in ("add", "subtract") for step in reading.solution.steps)


def _spare_words(reading: Solved) -> int:
    """A long setting is usual before a problem of one step, and does not count there."""
    told = (one for one in reading.sentences if reading.steps != 1 or not one.is_setting)
    splits = sum(fact.act is Act.SCALE and bool(fact.per_size) for fact in reading.story.facts)
    needed = _PLAIN_WORDS * len(reading.story.facts) + _WORDS_OF_A_SPLIT * splits
    return max(sum(len(one.tokens) for one in told) - needed, 0)

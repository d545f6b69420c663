"""Each family's attempts, put through gates on floors that have not seen that family.

One gate knows all the other families. It is nearly the real gate, where five folds would have
lower floors and hide the wrongs of patterns that the real one lets in. But among many patterns some
are clean by luck, and their templates then vouch for each other. So a second gate knows only the
families before this one, and evidence that earned trust never also tests it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger import Policy
from ledger.inner import ALWAYS, By, FloorScore, outcome_of
from ledger_runners.analysis.counting import Scored
from ledger_runners.analysis.evidence import Family, Tallies, floors_from, tallies_of


class Replay(NamedTuple):
    """The answers behind each of the two gates."""

    given_the_rest: list[Scored]
    given_the_earlier: list[Scored]


def replay(families: Sequence[Family], policy: Policy, by: By | None, margin: float) -> Replay:
    """Score each family's answers by the floors that the others give."""

    def gated(family: Family, evidence: Tallies) -> Iterator[Scored]:
        score = FloorScore(floors_from(evidence, policy), by, margin)
        for case, attempt, _, identity, is_drawn in family:
            if attempt.failed:  # it stays wrong behind any gate
                yield Scored(ALWAYS, True, identity)
            elif attempt.readings:
                ruling = score.weigh(case.question, attempt, case.kind)
                if ruling.attempt.answer is not None:
                    wrong = outcome_of(case, ruling.attempt) == "wrong"
                    if wrong or is_drawn:
                        yield Scored(ruling.score, wrong, identity)

    tallied = [(family, tallies_of(family)) for family in families]
    seen: Tallies = defaultdict(Counter)
    found = Replay([], [])
    for family, own in tallied:
        found.given_the_earlier.extend(gated(family, {key: seen[key] for key in own}))
        for key, counts in own.items():
            seen[key].update(counts)
    for family, own in tallied:
        rest = {key: seen[key] - counts for key, counts in own.items()}
        found.given_the_rest.extend(gated(family, rest))
    return found

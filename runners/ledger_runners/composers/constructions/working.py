"""What the constructions share: the facts, and a record of how they were used."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce

from ledger_runners.composers.arithmetic.terms import Term, add
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import Fact, Standing, Story


class Construction(StrEnum):
    """The kinds of reasoning that a reading can use."""

    CHANGE = "change"
    COMBINE = "combine"
    COMPARE = "compare"
    COMPARE_TIMES = "compare-times"
    PART_WHOLE = "part-whole"
    FRACTION = "fraction"
    RATE = "rate×count"
    PROPORTION = "proportion"
    SHARES = "equal-shares"
    GROUPS = "equal-groups"
    REMAINDER = "remainder"
    CONVERSION = "conversion"
    MONEY = "money"
    GOAL = "goal"
    TIME_SCOPE = "time-scope"


DIVISIONS = frozenset([Construction.SHARES, Construction.GROUPS, Construction.REMAINDER])


class Unbound(Refusal):
    """No fact is about what the question asks."""


@dataclass(slots=True)
class Working:
    """`facts` are the story's, with rates applied and with the unknowns that it implies."""

    story: Story
    facts: list[Fact]
    equations: list[tuple[Term, Term]] = field(default_factory=list)
    constructions: set[Construction] = field(default_factory=set)
    doubts: set[Doubt] = field(default_factory=set)
    passed: set[Term] = field(default_factory=set)  # weighed, and found to be about something else

    rated: set[Term] = field(default_factory=set)  # counts that a rate was applied to
    has_read_moment: bool = False

    @property
    def question(self) -> Fact:
        """The story's question."""
        return self.story.question

    def pass_over(self, facts: list[Fact], kept: list[Fact]) -> list[Fact]:
        """Record that only the `kept` facts bear on the question, and return them."""
        self.passed.update({fact.amount for fact in facts} - {fact.amount for fact in kept})
        return kept

    def total(self, facts: list[Fact]) -> Term:
        """The sum of the facts' amounts."""
        if len(facts) > 1:
            self.constructions.add(Construction.COMBINE)
        return reduce(lambda sum_, f: add(sum_, f.amount, f.cue), facts[1:], facts[0].amount)


def own(facts: list[Fact]) -> list[Fact]:
    """The facts that do not just repeat or sum up others."""
    return [fact for fact in facts if fact.standing not in (Standing.ECHO, Standing.SUM)]

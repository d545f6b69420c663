"""Cautions on questions that the rule counts apart, though they are nearly the same.

An honest case can be a question of the probe with one sentence added, so likeness blocks nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log

from ledger.domain.evidence import Answer, Evidence, by_template, cases_listed, joined, questions_of
from ledger.domain.graduation import count_solved, solves_enough
from ledger.domain.phrases import counted
from ledger.domain.question_keys import numberless_words
from ledger.domain.stand_ins import is_stand_in

# In the bundled suites, a held-out question reaches about 0.5 and a reworded confuser 0.8.
_SHARE = 0.7
_LEAST_WEIGHT = 0.001  # for a question that has only words that every other has too


class Likeness:
    """Which of these texts are alike. Each is given under its `Answer.question`."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._erased = {question for question, text in texts.items() if is_stand_in(text)}
        # Variants of one wording are compared once, under the first of them.
        firsts: dict[frozenset[str], str] = {}
        self._wordings = {
            question: question
            if question in self._erased
            else firsts.setdefault(numberless_words(text), question)
            for question, text in texts.items()
        }
        self._near = _near_copies({question: words for words, question in firsts.items()})

    def cautions(self, category: str, evidence: Evidence) -> Iterator[str]:
        """The texts must be those of the evidence's probe and tagged held-out questions."""
        yield from self._heldout_repeats_the_probe(category, evidence)
        yield from self._few_are_distinct(category, evidence)

    def _heldout_repeats_the_probe(self, category: str, evidence: Evidence) -> Iterator[str]:
        probed = {name for answer in evidence.probe for name in self._names(answer)}
        templates = evidence.unseen_templates(category)
        solved = [answer for group in templates for answer in group if not answer.is_miss]
        copies = [a for a in solved if probed & {*self._names(a), *self._neighbours(a)}]
        copied = questions_of(copies)
        if copies:
            new = [group for group in templates if not questions_of(group) & copied]
            yield (
                f"Of the held-out cases that it solves, {cases_listed(copies)} contain a question "
                "of the probe or are nearly the same as one, so memory may have solved them. "
                f"Without them it solves {counted(count_solved(new), 'template')} "
                f"({evidence.policy.min_heldout} needed)."
            )
        # Or else an erasure would take the caution above away.
        every = {answer.given for answer in evidence.probe}
        erased = {answer.given for answer in evidence.probe if answer.question in self._erased}
        if unread := [
            answer
            for answer in solved
            if answer.question not in copied
            and answer.given in (every if answer.question in self._erased else erased)
        ]:
            yield (
                f"Of the held-out cases that it solves, {cases_listed(unread)} have the answer of "
                "a question of the probe, and an erasure keeps the texts from being compared."
            )

    def _few_are_distinct(self, category: str, evidence: Evidence) -> Iterator[str]:
        """Only where the rule would not be met, since a large suite always has some alike."""
        policy, confusers = evidence.policy, evidence.confusers(category)
        once = "If questions that differ only in their numbers or a few words count once"
        twins = joined([twin for _, twin in evidence.pairs_of(category)], lambda a: [a.question])
        for noun, groups, needed in (
            ("confuser template", by_template(confusers), policy.min_templates),
            ("twin", twins, policy.min_twins),
        ):
            if (left := len(self._merged(groups))) < needed <= len(groups):
                yield (
                    f"{once}, its {counted(len(groups), noun)} come to {left} ({needed} needed)."
                )
        templates = evidence.unseen_templates(category)
        merged = self._merged(templates)
        if solves_enough(templates, policy) and not solves_enough(merged, policy):
            yield (
                f"{once}, it solves {count_solved(merged)} of "
                f"{counted(len(merged), 'held-out template')} "
                f"({policy.min_heldout} and {policy.min_heldout_share:.0%} needed)."
            )

    def _merged(self, groups: Sequence[Sequence[Answer]]) -> list[list[Answer]]:
        numbers = {answer: str(number) for number, group in enumerate(groups) for answer in group}
        # Two questions are not alike just because both resemble a third that is not among them.
        among = {self._wordings[answer.question] for answer in numbers}
        return joined(
            list(numbers), lambda a: (numbers[a], *self._names(a), *self._neighbours(a) & among)
        )

    def _names(self, answer: Answer) -> tuple[str, str]:
        """The second outlasts an erasure."""
        return self._wordings[answer.question], f"numberless {answer.numberless}"

    def _neighbours(self, answer: Answer) -> set[str]:
        return self._near.get(self._wordings[answer.question], set())


def _near_copies(words: Mapping[str, frozenset[str]]) -> dict[str, set[str]]:
    """For each text, those that have most of its words, or most of whose words it has.

    Rare words weigh most, so a prompt that all the texts share makes no two alike.
    """
    holders = defaultdict(set)
    for key, own in words.items():
        for word in own:
            holders[word].add(key)
    weights = {word: log(len(words) / len(keys)) + _LEAST_WEIGHT for word, keys in holders.items()}
    near = defaultdict(set)
    for key, own in words.items():
        rarest_first = sorted(own, key=lambda word: (-weights[word], word))
        total = left = sum(weights[word] for word in rarest_first)
        candidates: set[str] = set()
        for word in rarest_first:
            if left < _SHARE * total:  # a text with none of the words so far cannot have enough
                break
            candidates |= holders[word]
            left -= weights[word]
        for other in candidates - {key}:
            if sum(map(weights.__getitem__, own & words[other])) >= _SHARE * total:
                near[key].add(other)
                near[other].add(key)
    return near

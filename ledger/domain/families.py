"""Families: the cases that are one piece of evidence, as variants or duplicates of each other."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.domain.events import StoredCase
from ledger.domain.grading import template_of_case
from ledger.domain.text import question_key


class Identity(NamedTuple):
    """The digests by which a case is counted. `family` is the least template that it links to."""

    family: str
    template: str
    question: str


def identities(cases: Iterable[StoredCase]) -> list[Identity]:
    """One for each case. Cases that share a template or a question are of one family."""
    keys = [(template_of_case(case), question_key(case.question)) for case in cases]
    parents: dict[str, str] = {}

    def root(template: str) -> str:
        while template in parents:
            parent = parents[template]
            parents[template] = parents.get(parent, parent)  # shortens the next search
            template = parent
        return template

    first_templates: dict[str, str] = {}
    for template, question in keys:
        first = first_templates.setdefault(question, template)
        if first != template:
            low, high = sorted((root(first), root(template)))
            if low != high:
                parents[high] = low
    return [Identity(root(template), template, question) for template, question in keys]

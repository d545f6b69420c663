"""A naive baseline: the last verb seen decides whether each number is added or taken away.

It has no guards, on purpose. It shows what confusers do to the reliability of a surface cue.
"""

import re
from fractions import Fraction

from ledger.domain.cases import Attempt, Pattern, Reading
from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical, parse_number
from ledger_runners.composers.language.lexicon import NUMBERS, VERB_FORMS, VERB_KINDS, noun_key

_TOKEN = re.compile(r"\$|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|[a-z]+")
_OPS = dict.fromkeys(["gain", "make", "arrive", "put"], "add")
_OPS |= dict.fromkeys(["loss", "consume", "give", "take", "leave"], "subtract")
_CUES = {
    word: _OPS[VERB_KINDS[verb.lemma]]
    for word, verb in VERB_FORMS.items()
    if VERB_KINDS[verb.lemma] in _OPS
}


def surface(question: str) -> Attempt:
    """Start from the first number, and apply each later one that follows a known verb."""
    words = _TOKEN.findall(question.lower())
    total: Fraction | None = None
    unit = cue = ""
    patterns, steps = [], []
    try:
        for at, word in enumerate(words):
            if word in _CUES:
                cue = word
            if not (word[0].isdigit() or word in NUMBERS):
                continue
            value = parse_number(NUMBERS.get(word, word))
            noun = _noun_after(words, at)
            if total is None:
                total, unit = value, noun
                steps.append(f"start with {canonical(value)}")
            elif cue:
                total += value if _CUES[cue] == "add" else -value
                shape = "same_unit" if noun in (unit, "") else "cross_unit"
                patterns.append(Pattern(cue, _CUES[cue], shape))
                steps.append(f'"{cue}": {_CUES[cue]} {canonical(value)}, giving {canonical(total)}')
            cue = ""
    except InvalidInput as error:
        return Attempt(stage="parser", reason=str(error))
    if total is None or not patterns:
        return Attempt(stage="parser", reason="no number follows a known verb")
    reading = Reading(total, list(dict.fromkeys(patterns)))
    prose = f"We {'; '.join(steps)}. The answer is {canonical(total)}."
    return Attempt(total, [reading], trace="\n".join(steps), prose=prose)


def _noun_after(words: list[str], at: int) -> str:
    """The plural just after a number, or nothing if the number stands alone."""
    if at and words[at - 1] == "$":
        return "dollar"
    return next((noun_key(w) for w in words[at + 1 : at + 3] if noun_key(w) != w), "")

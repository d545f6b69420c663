"""Text put in one spelling, and a few turns of phrase recast as plainer ones."""

import re

from ledger_runners.composers.refusal import Refusal

_TIDY = [
    (re.compile(r" ?' s\b"), "'s"),
    (re.compile(r"\bo ?' ?clock\b"), "oclock"),
    (re.compile(r"(?<=[a-z]) - (?=[a-z])|(?<=\b[A-Z]) - (?=[a-z])"), "-"),
    (re.compile(r"(?<=[0-9]) ?- ?(?=[a-z])"), " ~ "),
    (re.compile(r"\b(Mrs?|Ms|Dr|lbs?|oz|ft)\.(?= )"), r"\1"),
    (re.compile(r"\b([Cc]a|[Ww]o)n't"), lambda m: "can not" if m[1][1] == "a" else "will not"),
    (re.compile(r"n't\b"), " not"),
    (re.compile(r"(?<=s)'(?= )"), "'s"),
    (re.compile(r"\b([WwTt]hat|[Tt]here|[Ii]t)'s"), r"\1 is"),
]
_INCH_MARK = re.compile(r"""[0-9]['"’”]|/[0-9]+[a-z]""")
_RECAST = [
    (re.compile(r"[Tt]he (?:cost|price) of ([^.?]{1,40}?) (?:is|was)(?= \$? ?[0-9])"), r"\1 cost"),
    (
        re.compile(
            r"\b(started|starts|began|begins) (?:the|his|her|their|its) [a-z]+ with(?= \$? ?[0-9])"
        ),
        r"\1 with",
    ),
    (
        re.compile(
            r"(many|much) more ([a-z ]{0,30}?)(?:does|must|should|will) (\w+) "
            r"(?:need|[a-z ]{0,20}?(?:get|buy|find|collect|make)) "
            r"to have (?:as many|as much|the same number)(?: [a-z ]{1,30}?)? as\b"
        ),
        r"\1 less \2does \3 have than",
    ),
    (
        re.compile(r"\blets? ((?:[0-9]+|some|[a-z]{3,9}) (?:of )?(?:\w+ ){0,2}?)go(?=[.,])"),
        r"released \1",
    ),
    (re.compile(r"\b(each \w+) left (?=ha[sd] )"), r"\1 "),
    (
        re.compile(r"\b(are|were|is|was) un(used|sold|eaten|read|opened|finished|painted)\b"),
        r"\1 not \2",
    ),
    (re.compile(r"(?<=[0-9]) of which\b"), " of them"),
    (
        re.compile(
            r",? each (?:of which (cost|weigh|contain|hold)(?:s|ed)?|(cost|weigh|contain|hold)ing) "
            r"(\$? ?[0-9][0-9.,]*(?<![.,])(?: [a-z]+){0,3}?)(?=[.,])"
        ),
        r" that \1\2 \3 each",
    ),
    (re.compile(r"the (\w+) that (?:is|was) not full"), r"the last \1"),
    (
        re.compile(r",? with the same (?:number|amount)(?: of \w+)? [io]n each(?: \w+)?(?=[.,])"),
        " equally",
    ),
    (
        re.compile(r"(?<=need) so [a-z ]{1,40} (?:equal|the same(?: amount| number)?)(?=\?)"),
        " equally",
    ),
    (re.compile(r"(ha(?:s|d|ve) [0-9]+ (?:more )?\w+) to go(?=[.,])"), r"\1 left to do"),
    (re.compile(r"Starting with ([^,.?]{1,30}), (\w+)"), r"\2 started with \1. \2"),
    (re.compile(r"as many ([a-z ]{1,30}?) as (?:possible|\w+ (?:can|could))\b"), r"\1 maximally"),
]
_NEEDS_RECASTING = re.compile(
    r" (?:(?:cost|price) of|which|to go|not full|so |each \w+ing|with|as|lets?|left ha|un)"
)
_NEEDS_TIDYING = re.compile(r"['-]|\b(?:Mrs?|Ms|Dr|lbs?|oz|ft)\.")
_SIGNS = {"’": "'", "‘": "'", "“": "", "”": "", '"': "", "%": " percent", "¢": " cents"}
_SIGNS |= {";": ",", "!": ".", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")


def tidied(text: str) -> str:
    if _INCH_MARK.search(text):
        raise Refusal("no construction reads a mark of feet or inches")
    text = " ".join(_SIGN.sub(lambda sign: _SIGNS[sign[0]], text).split())
    if _NEEDS_TIDYING.search(text):
        for pattern, replacement in _TIDY:
            text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    if _NEEDS_RECASTING.search(text):
        for pattern, replacement in _RECAST:
            text = pattern.sub(replacement, text)
    return text
